"""A real `companion serve` in another process, on loopback."""

import http.client
import json
import os
import re
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path


class Server:
    def __init__(self, data, *arguments, database_url=None, command=None):
        self.data = Path(data)
        self.port = 0
        self.command = command or [sys.executable, "-m", "companion", "serve", "--data", str(data)]
        self.arguments = arguments
        self.environment = {**os.environ, "COMPANION_DATABASE_URL": database_url or ""}
        self.output = self.data.parent / f"server-{uuid.uuid4().hex}.log"

    def launch(self, command):
        with self.output.open("w") as output:
            return subprocess.Popen(
                command,
                stdout=output,
                stderr=subprocess.STDOUT,
                env=self.environment,
                cwd=self.data.parent,
            )

    def start(self):
        """A restart keeps the port."""
        self.process = self.launch([*self.command, "--port", str(self.port), *self.arguments])
        deadline = time.monotonic() + 60
        while not (found := re.search(r"computer: http://127.0.0.1:(\d+)", self.said())):
            assert self.process.poll() is None, self.said()
            assert time.monotonic() < deadline, self.said()
            time.sleep(0.02)
        self.port = int(found[1])
        assert self.request("GET", "/")[0] == 200
        return self

    def said(self):
        return self.output.read_text(encoding="utf-8")

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(15)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *failure):
        self.stop()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=40)

    def request(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def create(self, record):
        status, body = self.request("POST", "/api/tables", record.encode())
        assert status == 201, body
        return json.loads(body)

    def summary(self, key):
        return json.loads(self.request("GET", f"/api/tables/{key}")[1])

    def record(self, key):
        return self.request("GET", f"/api/tables/{key}/record")[1]

    def send(self, key, text, version, request_id=None):
        body = json.dumps({"id": request_id or uuid.uuid4().hex, "version": version, "text": text})
        status, answer = self.request("POST", f"/api/tables/{key}/entries", body)
        return status, json.loads(answer)

    def enter(self, key, text):
        status, answer = self.send(key, text, self.summary(key)["version"])
        assert status == 200, answer
        return answer
