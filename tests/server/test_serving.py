"""The real server, in its own process."""

import json
import re
import select
import signal
import threading
import time
from contextlib import suppress
from http.client import HTTPException

import pytest
import segno

from companion.scoring.basics.limits import MAX_BYTES
from tests.forks import ForkedServer
from tests.servers import Server
from tests.support import nazareen

NOT_UNDER_NOHUP = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"


@pytest.fixture
def own_server(tmp_path):
    with ForkedServer(tmp_path / "data") as server:
        yield server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """For the tests that leave it running."""
    with ForkedServer(tmp_path_factory.mktemp("shared") / "data") as server:
        yield server


def parked(server, table, version=1):
    """A poll that has been sent and not yet answered."""
    connection = server.connect()
    headers = {"HX-Request": "true", "After-Version": str(version)}
    connection.request("GET", f"/t/{table['watch_key']}", headers=headers)
    return connection


def answered(server, polls):
    """The polls that have an answer by the time that a later request has had its own."""
    assert server.request("GET", "/")[0] == 200
    return select.select([poll.sock for poll in polls], [], [], 0)[0]


def test_polls_wait_without_threads_and_all_wake_on_a_write(server):
    table, other = server.create(nazareen()), server.create(nazareen())
    polls, elsewhere = [parked(server, table) for _ in range(40)], parked(server, other)
    assert not answered(server, polls)
    server.enter(table["key"], "Ben QD")
    assert all('data-version="2"' in poll.getresponse().read().decode() for poll in polls)
    assert not answered(server, [elsewhere])


def test_stopping_releases_the_waiters_and_logs_no_key(own_server):
    table = own_server.create(nazareen())
    polls = [parked(own_server, table) for _ in range(5)]
    assert not answered(own_server, polls)
    assert own_server.stop() == 0
    assert [poll.getresponse().status for poll in polls] == [204] * 5
    assert own_server.said().splitlines()[-1] == "Ctrl-C stops the server."


def test_a_stopped_server_leaves_everything_in_one_file(own_server):
    own_server.create(nazareen())
    own_server.process.send_signal(signal.SIGTERM)
    own_server.process.wait(15)
    assert not list(own_server.data.glob("*-wal"))


def test_a_write_in_one_process_wakes_a_waiter_in_another(postgresql_url, tmp_path):
    with (
        ForkedServer(tmp_path / "data", database_url=postgresql_url) as one,
        Server(tmp_path / "data", "--workers", "2", database_url=postgresql_url) as others,
    ):
        table = one.create(nazareen())
        polls = [parked(others, table) for _ in range(10)]
        assert not answered(others, polls)
        one.enter(table["key"], "Ben QD")
        assert [poll.getresponse().status for poll in polls] == [200] * 10
        assert others.stop() == 0


def test_kill_9_loses_no_acknowledged_entry(database_url, tmp_path):
    with ForkedServer(tmp_path / "data", database_url=database_url) as server:
        key, acknowledged, enough = server.create(nazareen())["key"], [], threading.Event()

        def write():
            with suppress(OSError, HTTPException):
                for version in range(1, 5000):
                    acknowledged.append(server.send(key, "Ann pays Ben 1", version)[1]["version"])
                    if version == 40:
                        enough.set()

        writer = threading.Thread(target=write)
        writer.start()
        assert enough.wait(30)
        server.kill()
        writer.join()
        found = server.start().summary(key)
        assert found["version"] - acknowledged[-1] in (0, 1)
        assert found["owed"]["Ann"] == found["version"] - 1


def test_a_body_may_come_in_chunks_up_to_the_limit(server):
    record = nazareen().encode()
    assert server.request("POST", "/api/tables", iter([record[:9], record[9:]]))[0] == 201
    status, body = server.request("POST", "/api/tables", iter([record, b"#" * MAX_BYTES]))
    assert (status, "2 megabytes" in json.loads(body)["error"]) == (413, True)


def test_phones_that_stall_in_mid_request_block_nobody(server):
    stalled = [server.connect() for _ in range(10)]
    for connection in stalled:
        connection.request("POST", "/api/tables", b"game", {"Content-Length": "99"})
    assert server.create(nazareen())["version"] == 1


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_every_way_of_stopping_the_demo_removes_its_folder(tmp_path, name):
    demo = ForkedServer(tmp_path / "unused", demo=True, first=NOT_UNDER_NOHUP)
    demo.environment["TMPDIR"] = str(tmp_path)
    with demo:
        assert list(tmp_path.glob("companion-demo-*"))
        demo.process.send_signal(getattr(signal, name))
        assert demo.process.wait(15) == 0
    assert not list(tmp_path.glob("companion-demo-*"))


AS_ON_WINDOWS = """
import selectors
class Selector(selectors.SelectSelector):
    def select(self, timeout=None):
        assert len(self._readers) <= 512, "too many file descriptors in select()"
        return super().select(timeout)
selectors.DefaultSelector = selectors.SelectSelector = Selector"""


def test_where_there_is_only_select_too_many_phones_do_not_stop_the_server(tmp_path):
    with ForkedServer(tmp_path / "data", first=AS_ON_WINDOWS) as server:
        tables, polls = [server.create(nazareen()) for _ in range(2)], []
        for table in tables * 300:
            with suppress(OSError):
                polls.append(parked(server, table))
        assert len(polls) > 512
        for poll in polls:
            poll.close()
        for _ in range(200):  # It turns phones away until it has seen those go.
            with suppress(OSError):
                server.request("GET", "/")
                break
            time.sleep(0.05)
        assert server.enter(tables[0]["key"], "Ben QD")["version"] == 2
        assert "Error" not in server.said()


def test_the_private_link_lists_every_table_with_a_code_for_the_given_address(tmp_path):
    with ForkedServer(tmp_path / "data", "--lan", "--address", "laptop.test") as server:
        keys = [server.create(nazareen())["key"] for _ in range(13)]
        path = re.search(r"/all/\w+", server.said())[0]
        first, older = (server.request("GET", path + query)[1] for query in ("", "?skip=12"))
        assert [key in first for key in keys] == [False] + [True] * 12
        assert keys[0] in older
        url = f"http://laptop.test:{server.port}/t/{keys[0]}"
        assert re.search(r' d="(M[^"]+)"/></svg>', segno.make_qr(url).svg_inline())[1] in older
        assert server.request("GET", path[:-1])[0] == 404
