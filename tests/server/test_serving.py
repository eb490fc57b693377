"""The real server, in its own process."""

import json
import select
import threading
from contextlib import suppress
from http.client import HTTPException

import pytest

from companion.scoring.limits import MAX_BYTES
from tests.servers import Server
from tests.support import nazareen


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


def parked(server, table, version=1):
    """A poll that has been sent and not yet answered."""
    connection = server.connect()
    headers = {"HX-Request": "true", "After-Version": str(version)}
    connection.request("GET", f"/t/{table['watch_key']}", headers=headers)
    return connection


def answered(polls):
    return select.select([poll.sock for poll in polls], [], [], 0.5)[0]


def test_polls_wait_without_threads_and_all_wake_on_a_write(server):
    table, other = server.create(nazareen()), server.create(nazareen())
    polls, elsewhere = [parked(server, table) for _ in range(40)], parked(server, other)
    assert not answered(polls)
    server.enter(table["key"], "Ben QD")
    assert all('data-version="2"' in poll.getresponse().read().decode() for poll in polls)
    assert not answered([elsewhere])


def test_stopping_releases_the_waiters_and_logs_no_key(server):
    table = server.create(nazareen())
    polls = [parked(server, table) for _ in range(5)]
    assert not answered(polls)
    assert server.stop() == 0
    assert [poll.getresponse().status for poll in polls] == [204] * 5
    assert server.said().splitlines()[-1] == "Ctrl-C stops the server."


def test_a_stopped_server_leaves_everything_in_one_file(server):
    server.create(nazareen())
    server.process.terminate()
    server.process.wait(15)
    assert not list(server.data.glob("*-wal"))


def test_a_write_in_one_process_wakes_a_waiter_in_another(postgresql_url, tmp_path):
    with (
        Server(tmp_path / "data", database_url=postgresql_url) as one,
        Server(tmp_path / "data", "--workers", "2", database_url=postgresql_url) as others,
    ):
        table = one.create(nazareen())
        polls = [parked(others, table) for _ in range(10)]
        assert not answered(polls)
        one.enter(table["key"], "Ben QD")
        assert [poll.getresponse().status for poll in polls] == [200] * 10
        assert others.stop() == 0


def test_kill_9_loses_no_acknowledged_entry(database_url, tmp_path):
    with Server(tmp_path / "data", database_url=database_url) as server:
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
    assert (status, "2 MiB" in json.loads(body)["error"]) == (413, True)


def test_phones_that_stall_in_mid_request_block_nobody(server):
    stalled = [server.connect() for _ in range(10)]
    for connection in stalled:
        connection.request("POST", "/api/tables", b"game", {"Content-Length": "99"})
    assert server.create(nazareen())["version"] == 1
