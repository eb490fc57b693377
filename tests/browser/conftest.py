import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.phones import PATIENCE_SECONDS, Phone, find_chromium, launch
from tests.servers import Server

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    if not find_chromium():
        pytest.skip("no Chromium on the PATH: install it, or name a Chrome in $CHROMIUM")
    browser = launch(playwright)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("browser") / "data") as server:
        yield server


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def make(on=server, **options):
        phones.append(Phone(browser, on, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def seated(server, phone):
    """Opens a record as a table on the phone."""
    return lambda record, path="": phone.open(f"/t/{server.create(record)['key']}{path}")


@pytest.fixture
def two_phones(server, new_phone):
    def at_one_table(record, path=""):
        key = server.create(record)["key"]
        return [new_phone().open(f"/t/{key}{path}") for _ in range(2)]

    return at_one_table
