"""Standing between a phone and the server."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.phones import attempts


def on_taps(phone, handler):
    """Hands over whatever the phone posts."""
    phone.page.route(
        "**/t/**",
        lambda route: handler(route) if route.request.method == "POST" else route.fallback(),
    )


class SlowWifi:
    """Holds whatever the phone posts, for the test to deal with one request at a time."""

    def __init__(self, phone):
        self._phone, self._waiting = phone, []
        on_taps(phone, lambda route: self._waiting.append(route))

    def next_tap(self):
        for _ in attempts(lambda: "The phone has sent no tap"):
            if self._waiting:
                break
            self._phone.page.evaluate("clock.nextTask()")  # Playwright hands over requests now.
        return self._waiting.pop(0)


def deliver(phone, route):
    """Takes a request to the server, and gives the reply without passing it to the phone."""
    return route.fetch(
        url=route.request.url.replace(phone.origin, phone.local),
        headers=route.request.all_headers(),
    )


@contextmanager
def offline(phone):
    """Within it, a tap waits for no answer."""
    phone.set_offline(True)
    expect(phone.page.locator("#out-of-touch")).to_be_visible()
    yield
    phone.set_offline(False)
    phone.settle()


def entries(server, phone):
    lines = server.record(phone.key).partition("hand 1\n")[2].splitlines()
    return [line for line in lines if line]
