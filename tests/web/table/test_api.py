import pytest

from companion import score
from companion.scoring.basics.limits import MAX_BYTES
from tests.support import GOOD_RECORDS, nazareen


@pytest.fixture
def api(visitor):
    visitor.create(nazareen())

    def send(text, version, id="one", key=visitor.table["key"]):
        body = {"id": id, "version": version, "text": text}
        return visitor.client.post(f"/api/tables/{key}/entries", json=body)

    return send


def test_every_worked_game_survives_import_a_restart_and_export(new_app, database_url):
    client, restarted = new_app().test_client(), new_app().test_client()
    for path in GOOD_RECORDS:
        made = client.post(
            "/api/tables", data=path.read_bytes(), mimetype="application/x-www-form-urlencoded"
        )
        want, table = score(path.read_bytes()), made.json
        assert (made.status_code, table["url"]) == (201, f"http://localhost/t/{table['key']}")
        assert restarted.get(f"/api/tables/{table['watch_key']}").json == want | {"version": 1}
        assert score(restarted.get(f"/api/tables/{table['key']}/record").data) == want


def test_a_bad_record_is_refused_with_its_line(visitor):
    answer = visitor.client.post("/api/tables", data=nazareen("Ben 4D\nKat 5D"))
    assert (answer.status_code, answer.json["line"]) == (422, 5)
    assert "Did you mean Cat?" in answer.json["error"]
    assert answer.json["code"] == "unknown-player"


def test_entries_are_taken_all_or_none(api, visitor):
    assert api("Ben QD, Cat 2S", 1).status_code == 422
    assert (visitor.summary()["version"], visitor.summary()["hands"]) == (1, [])
    assert api("Ben QD, Cat KD", 1).json["totals"]["Ben"] == 9


def test_an_id_is_looked_at_before_the_version(api):
    assert api("Ben QD", 1).json["version"] == 2
    assert api("Cat KD", 2, "two").json["version"] == 3
    for version in (1, 3):
        assert api("Ben QD", version).json["version"] == 3
    assert api("Ben JC", 3).status_code == 409
    assert api("Cat 2S", 2, "three").status_code == 409


def test_undo_and_redo_make_new_versions(api):
    assert api("undo", 1).status_code == 422
    api("Ben QD", 1)
    undone, redone = api("undo", 2, "u").json, api(" Redo ", 3, "r").json
    assert (undone["hands"], redone["totals"]["Ben"], redone["version"]) == ([], 9, 4)


def test_any_id_of_64_characters_will_do(api):
    assert api("Ben QD", 1, "\x00\ud800" + "é" * 62).status_code == 200
    assert api("stop", 2, "x" * 65).status_code == 422


@pytest.mark.parametrize(
    "body",
    [
        b"", b"\xff", b"[]", b"[" * 100_000, b'{"id": "a", "text": "4D"}',
        b'{"id": 1, "version": 1, "text": "4D"}', b'{"id": "a", "version": true, "text": "4D"}',
        b'{"id": "a", "version": 1, "text": " ; # nothing"}',
        b'{"id": "a", "version": 1, "text": "\\ud800 joins"}',
    ],
    ids=lambda body: str(body[-20:]),
)  # fmt: skip
def test_a_malformed_body_gets_422(visitor, body):
    key = visitor.create(nazareen()).table["key"]
    answer = visitor.client.post(f"/api/tables/{key}/entries", data=body)
    assert (answer.status_code, bool(answer.json["error"])) == (422, True)


def test_other_failures_are_json_too(api, visitor):
    answers = [
        api("Ben QD", 1, key=visitor.table["watch_key"]),
        api("Ben QD", 1, key="no%00such"),
        visitor.client.delete("/api/tables/x"),
        api("#" * MAX_BYTES, 1),
        visitor.client.post("/api/tables", data=b"#" * (MAX_BYTES + 1)),
    ]
    assert [answer.status_code for answer in answers] == [403, 404, 405, 413, 413]
    assert all(answer.json["error"] for answer in answers)
