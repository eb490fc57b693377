import asyncio
from concurrent.futures import ThreadPoolExecutor

from companion.files import read_book
from companion.server import long_poll
from companion.server.long_poll import LongPoll
from tests.processes import tables_of
from tests.support import nazareen


def run(coroutine):
    """In a thread, since Playwright leaves its own loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


async def poll(wrapper, key, hang_up):
    """The status that a poll gets, called as uvicorn would call it."""
    sent, messages = [], [{"type": "http.request"}]

    async def receive():
        if messages:
            return messages.pop()
        await hang_up.wait()
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "http_version": "1.1", "method": "GET", "path": f"/t/{key}"}
    scope |= {"query_string": b"", "headers": [(b"host", b"localhost"), (b"after-version", b"1")]}
    await wrapper(scope, receive, send)
    return sent[0]["status"]


def test_waiters_are_bounded_and_one_who_hangs_up_frees_a_place(app):
    wrapper, key = (
        LongPoll(app, 2),
        tables_of(app).start(read_book(nazareen())).key,
    )

    async def three_polls():
        hang_up = asyncio.Event()
        polls = [asyncio.create_task(poll(wrapper, key, hang_up)) for _ in range(3)]
        await asyncio.wait(polls, return_when=asyncio.FIRST_COMPLETED)
        parked = wrapper._waiters._count
        hang_up.set()
        return parked, await asyncio.gather(*polls)

    assert [run(three_polls()) for _ in range(2)] == [(2, [204] * 3)] * 2


def test_a_poll_ends_by_itself(app, monkeypatch):
    monkeypatch.setattr(long_poll, "WAIT_SECONDS", 0.05)
    wrapper, key = LongPoll(app), tables_of(app).start(read_book(nazareen())).key
    assert run(poll(wrapper, key, asyncio.Event())) == 204
