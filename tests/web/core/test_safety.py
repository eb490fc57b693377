"""Safe on a shared network."""

import gzip
import re
from functools import partial

import pytest

from companion.config import Config
from companion.server.host import NEW_TABLES, WRONG_KEYS, build_server_app
from companion.web.core.app_state import app_state
from tests.support import hearts, nazareen
from tests.web.visitor import Visitor, words

ON_THE_WIFI = "192.0.2.7"  # Only a label on the test client's requests.


def configured(data, **settings):
    return build_server_app(Config(data, **settings))


def test_a_form_without_its_token_records_nothing(visitor):
    visitor.create(nazareen())
    for path in ("", "/delete", "/links"):
        answer = visitor.client.post(
            visitor.at + path, data={"do": "text", "text": "4D", "version": 1}
        )
        assert (answer.status_code, "reload" in words(answer)) == (400, True)
    assert visitor.summary()["version"] == 1


def test_a_watcher_can_write_nowhere(app, visitor):
    visitor.create(nazareen("Ben 4D"))
    values = {"key": visitor.table["watch_key"], "number": 1, "code": "4D", "player": 0}
    urls = app.url_map.bind("")
    for rule in app.url_map.iter_rules():
        is_of_table = rule.rule.startswith(("/t/", "/api/tables/"))
        if "POST" in rule.methods and is_of_table and not rule.rule.endswith(("/me", "/interpret")):
            path = urls.build(rule.endpoint, {name: values[name] for name in rule.arguments})
            form = {"do": "text", "text": "stop", "version": 1}
            assert visitor.post(path, form).status_code == 403, path
    asking = visitor.get(f"/t/{values['key']}/invite?to=score")
    assert visitor.table["key"] not in asking.text


def test_the_secret_is_made_once_and_kept_private(new_app, tmp_path):
    first, second, other = new_app(), new_app(), new_app(tmp_path / "other")
    assert first.secret_key == second.secret_key != other.secret_key
    assert (tmp_path / "data" / "secret").stat().st_mode & 0o077 == 0


def test_pages_have_a_strict_policy_no_inline_code_and_only_our_own_assets(visitor):
    page = visitor.get(visitor.create(hearts()).at)
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert "script-src 'self'" in page.headers["Content-Security-Policy"]
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert "HX-Request" in page.headers["Vary"]
    assert not re.search(r"<script(?![^>]* src=)| style=| on\w+=|//", page.text)
    for asset in re.findall(r'"(/static/[^"]+)"', page.text):
        with visitor.get(asset) as answer:
            assert answer.status_code == 200, asset


def test_the_manifests_icons_exist(visitor):
    path = re.search(r'rel="manifest" href="([^"]+)"', visitor.get("/").text)[1]
    for icon in visitor.get(path).json["icons"]:
        assert visitor.get(f"{path.rpartition('/')[0]}/{icon['src']}").data.startswith(b"\x89PNG")


def test_answers_are_compressed_for_those_who_ask(visitor):
    at, fragment = visitor.create(hearts("Ann 2C")).at, {"HX-Request": "true"}
    packed = visitor.get(at, headers=fragment | {"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == visitor.get(at, headers=fragment).data


def test_a_crash_logs_no_key(app, visitor, caplog, monkeypatch):
    at = visitor.create(hearts()).at
    app.testing = False
    monkeypatch.setattr(app_state(app).services.tables, "open", lambda key: 1 / 0)
    assert visitor.get(at).status_code == 500
    assert "ZeroDivisionError" in caplog.text
    assert visitor.table["key"] not in caplog.text


def test_replaced_links_stop_working_and_the_history_says_so(app, visitor):
    old = visitor.create(hearts()).table
    visitor.at = visitor.post(visitor.at + "/links").location.removesuffix("/invite")
    assert [Visitor(app).get(f"/t/{old[k]}").status_code for k in ("key", "watch_key")] == [
        404,
        404,
    ]
    assert "links were replaced" in visitor.read("/history")


@pytest.mark.parametrize(
    ("address", "proxy", "limited"),
    [(ON_THE_WIFI, False, True), ("127.0.0.1", False, False), ("127.0.0.1", True, True)],
)
def test_wrong_keys_are_limited_except_from_loopback(new_app, address, proxy, limited):
    client = Visitor(new_app(build=partial(configured, proxy=proxy)), address).client
    answers = [client.get(f"/api/tables/wrong{n}") for n in range(WRONG_KEYS.amount + 1)]
    assert [a.status_code for a in answers[-2:]] == [404, 429 if limited else 404]
    assert ("100 each minute" in answers[-1].json["error"]) == limited


def test_a_guesser_does_not_lock_out_a_player_at_the_same_address(app):
    player, guesser = Visitor(app, ON_THE_WIFI).create(hearts()), Visitor(app, ON_THE_WIFI)
    player.read()
    for n in range(WRONG_KEYS.amount):
        guesser.get(f"/t/wrong{n}")
    assert (guesser.get(player.at).status_code, player.get(player.at).status_code) == (429, 200)


def test_making_tables_is_limited_and_a_forwarded_header_is_no_way_round(app):
    client = Visitor(app, ON_THE_WIFI).client
    for _ in range(NEW_TABLES.amount):
        assert client.post("/api/tables", data=hearts()).status_code == 201
    refused = client.post("/api/tables", data=hearts(), headers={"X-Forwarded-For": "127.0.0.1"})
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "3600")


def test_behind_a_proxy_links_and_cookies_are_https(new_app):
    client = new_app(build=partial(configured, proxy=True)).test_client()
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.example"}
    table = client.post("/api/tables", data=hearts(), headers=forwarded).json
    page = client.get(f"/t/{table['key']}/invite", headers=forwarded)
    assert f"https://cards.example/t/{table['watch_key']}" in page.text
    assert "Secure" in page.headers["Set-Cookie"]


@pytest.mark.parametrize(
    ("lan", "shown"), [(True, f"http://{ON_THE_WIFI}:80/t/"), (False, "serve --lan")]
)
def test_an_invitation_from_the_laptop_shows_how_phones_get_there(new_app, monkeypatch, lan, shown):
    monkeypatch.setattr("companion.server.host.lan_addresses", lambda: [ON_THE_WIFI])
    assert shown in Visitor(new_app(build=partial(configured, lan=lan))).create(hearts()).read(
        "/invite"
    )
