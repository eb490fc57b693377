"""The private page of everything that a server keeps. tests/server/ has its links and QR codes."""

from companion.storage.log_store import StoredAction, table_store
from companion.storage.transactions import writing
from companion.web.core.app_state import app_state
from tests.support import nazareen


def test_a_damaged_table_is_reported_and_hides_no_other(app):
    client, path = app.test_client(), f"/all/{app_state(app).config.owner_token()}"
    assert "no games here" in client.get(path).text
    with app.app_context(), writing():
        table_store.create("broken", "watch", [StoredAction(1, 0.0, "{")])
    page = client.get(path).text
    assert "damaged" in page
    assert "no games here" not in page
    key = client.post("/api/tables", data=nazareen()).json["key"]
    assert key in client.get(path).text
