"""Processes that start at once, because they are forked from one that has imported Companion."""

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile

from tests.servers import Server

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["companion.cli.serve", "alembic.command"])


class Fork:
    """Runs some code as `python -c` would. It has those methods of `Popen` that the tests use."""

    def __init__(self, code, arguments, output, folder, environment):
        given = code, list(map(str, arguments)), output, folder, dict(environment)
        self._process = _FORKS.Process(target=_run, args=given)
        self._process.start()

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("the forked process", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self._process.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(code, arguments, output, folder, environment):
    file = os.open(output, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(file, 1)
    os.dup2(file, 2)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir, sys.argv = None, ["companion", *arguments]
    exec(code, {})


class ForkedServer(Server):
    """A server in a forked process. `first` is code that it runs before the command."""

    def __init__(self, data, *arguments, database_url=None, demo=False, first=""):
        command = ["demo"] if demo else ["serve", "--data", data]
        super().__init__(data, *arguments, database_url=database_url, command=command)
        self._code = f"{first}\nfrom companion.cli import main\nmain()"

    def launch(self, command):
        self.output.write_text("")
        return Fork(self._code, command, self.output, self.data.parent, self.environment)
