"""What the screens of a phone alone say about keeping its games, and what they leave unsaid."""

import html
import json
import random
import re
from urllib.parse import urlencode

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.pocket.requests import PATH, ROOT, get, header, new_table, post, start
from tests.support import hearts, nazareen
from tests.web.club import MATCH, NIGHT
from tests.web.visitor import text_of

DUE, DONE = "Back up your latest games", "Everything is backed up"
OF_OTHER_PHONES = r"\blinks?\b|whoever keeps|\bjoin it|other phones?|invite|connection|server"


def read(pocket, path, **headers):
    return text_of(get(pocket, path, **headers)[2].decode())


def back_up(pocket, path=""):
    """Returns the address to post to once the file is saved."""
    return header(get(pocket, f"{path}/copy"), "Backup-Receipt")


def make_group(pocket, table):
    return header(post(pocket, f"{table}/group", name="Fridays"))


def backups_of_other_games(count):
    other = start()
    tables = [new_table(other, hearts(f"title: {number}")) for number in range(count)]
    return [get(other, f"{table}/copy")[2].decode() for table in tables]


def test_a_date_is_shown_only_if_every_game_has_a_backup():
    pocket, [file] = start(), backups_of_other_games(1)
    assert b"not a backup" in post(pocket, "/import?restore=1", text="Ann, Ben\n1, 2")[2]
    post(pocket, "/import?restore=1", text=file)
    assert f"{DONE} Last backed up" in read(pocket, "/")
    saved, _ = new_table(pocket := start(), NIGHT), new_table(pocket, MATCH)
    post(pocket, back_up(pocket, saved))
    assert f"{DUE} Some games have no backup yet" in read(pocket, "/")


def test_a_new_phone_offers_to_restore_and_a_used_one_to_back_up():
    pocket = start()
    assert re.search("Played before.* Restore", read(pocket, "/"))
    new_table(pocket, hearts())
    assert re.search(f"{DUE} .* No backup yet", read(pocket, "/"))
    receipt = back_up(pocket)
    assert "No backup yet" in read(pocket, "/")  # The share sheet may yet be cancelled.
    post(pocket, receipt)
    assert f"{DONE} Last backed up" in read(start(pocket.image(), pocket.cookie), "/")


def test_a_backup_is_suggested_where_a_night_ends_until_there_is_one():
    pocket = start()
    match, night, coins = (new_table(pocket, record) for record in (MATCH, NIGHT, NIGHT))
    group = make_group(pocket, night)
    screens = [match, f"{coins}/settle", f"{group}/settle"]
    assert all("Finished playing?" in read(pocket, path) for path in screens)
    post(pocket, back_up(pocket))
    assert not any("Finished playing?" in read(pocket, path) for path in screens)


@pytest.mark.parametrize("seed", range(3))
def test_everything_is_said_to_be_backed_up_only_if_each_change_is_in_a_saved_file(seed):
    rng, pocket = random.Random(seed), start()
    from_elsewhere = backups_of_other_games(12)
    tables = [new_table(pocket, nazareen(f"title: {number}")) for number in range(2)]
    owners = {tables[0]: make_group(pocket, tables[0]), tables[1]: tables[1]}
    unsaved = set(owners.values())

    def play():
        table = rng.choice(tables)
        version = int(header(get(pocket, table), "Table-Version"))
        entry = {"id": f"at-{version}", "version": version, "text": "Ann pays Ben 1"}
        url = f"{ROOT}/api/tables/{table.removeprefix('/t/')}/entries"
        assert pocket.answer("POST", url, "[]", json.dumps(entry).encode())[0] == 200
        unsaved.add(owners[table])

    for _ in range(12):
        path = rng.choice(["", *owners.values()])
        receipt, was_saved = back_up(pocket, path), rng.random() < 0.8
        if was_saved:
            unsaved -= {path} if path else {*unsaved}
        if rng.random() < 0.4:  # While the share sheet is open.
            play()
        if was_saved:
            post(pocket, receipt)
        if rng.random() < 0.2:  # A game from another phone, played before any of these backups.
            post(pocket, "/import", text=from_elsewhere.pop())
            unsaved.add("restored")
        assert (DUE if unsaved else DONE) in read(pocket, "/")


def test_a_backup_says_what_it_holds_and_a_server_imports_it(tmp_path):
    pocket = start()
    make_group(pocket, new_table(pocket, NIGHT))
    new_table(pocket, MATCH)
    answer = get(pocket, "/copy")
    assert header(answer, "Backup-Holds") == "1 group with 1 game, and 1 other game"
    assert header(answer, "Content-Type").startswith("text/plain")
    (file := tmp_path / header(answer, "Content-Disposition").split("=")[1]).write_bytes(answer[2])
    imported = CliRunner().invoke(main, ["import", str(file), "--data", str(tmp_path / "data")])
    assert (file.suffix, re.findall("/([gt])/", imported.stdout)) == (".txt", ["g", "t"])


@pytest.mark.parametrize(
    ("phone", "advice"),
    [
        (
            "iphone-tab",
            "may delete.*Back up.*Add to Home Screen.*once while you are online.*Restore",
        ),
        ("android-tab", "may delete.*Add to Home screen or Install.*once while you are online"),
        ("tab", "may delete.*choose Install"),
        ("icon", "may delete the games if it runs short of space, so keep a backup"),
        ("persistent", "^(?!.*may delete)"),
    ],
)
def test_the_warning_stays_with_this_phones_steps_until_storage_is_persistent(phone, advice):
    table = new_table(pocket := start(), NIGHT)
    for path in ("/", f"{table}/menu", make_group(pocket, table)):
        assert re.search(advice, read(pocket, path, Phone=phone))


def test_no_screen_speaks_of_links_or_other_phones():
    pocket = start()
    group = make_group(pocket, new_table(pocket, NIGHT))
    new_table(pocket, hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1"))
    people = {"game": "hearts", "round": 1, "since": 1, "p": list("ABCDEFGH")}
    draw = f"{group}/draw?{urlencode(people, doseq=True)}"
    night = header(post(pocket, draw, do="start-round", version=1, **people))
    waiting, seen = [draw, night, "/", "/nothing", f"/t/{'a' * 22}", f"/g/{'a' * 22}", group], set()
    while waiting:
        path = waiting.pop()
        kind = re.sub(r"=[^&]*|\d+", "", path)
        if kind not in seen:
            seen.add(kind)
            status, _, body = get(pocket, path)
            page = body.decode()
            said = "" if status // 100 == 3 else text_of(page)
            assert re.findall(f"(?i).{{0,30}}(?:{OF_OTHER_PHONES})", said) == [], path
            waiting += map(html.unescape, re.findall(f'<a [^>]*href="{PATH}([^"#]+)', page))
    assert len(seen) > 50
