"""Standing between a phone and the server."""

from contextlib import contextmanager

from playwright.sync_api import expect


def on_taps(phone, handler):
    """Hands over whatever the phone posts."""
    phone.page.route(
        "**/t/**",
        lambda route: handler(route) if route.request.method == "POST" else route.fallback(),
    )


def deliver(phone, route):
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
