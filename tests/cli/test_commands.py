import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from companion import score
from companion.cli import main
from tests.cli.subcommands import subcommands
from tests.forks import ForkedServer
from tests.support import RECORDS, hearts, nazareen
from tests.web.club import NIGHT, Club
from tests.web.visitor import Visitor

EXAMPLE = RECORDS / "nazareen-example.txt"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **options: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False, **options
    )


def only_line(result):
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def test_score_prints_the_sheet_the_verdicts_and_the_settlement(run, tmp_path):
    sheet = run("score", EXAMPLE).stdout
    for line in ("Total    −8   −6  +19   −5", "Cat claims Q♦: upheld", "Dan pays Cat 5 coins"):
        assert line in sheet
    assert list(tmp_path.iterdir()) == []


def test_a_foul_is_no_failure(run):
    result = run("score", RECORDS / "hearts-revoke.txt")
    assert (result.exit_code, "Ben put 5♦ on a club in trick 1" in result.stdout) == (0, True)


def test_score_reads_standard_input_and_prints_json(run):
    data = EXAMPLE.read_text().encode("utf-16")
    assert json.loads(run("score", "-", "--json", input=data).stdout) == score(data)


def test_a_bad_record_gets_its_file_and_line_and_cannot_steer_the_terminal(run):
    line = only_line(run("score", "-", input=hearts("\x1b[2J\u202e plays 2C")))
    assert line.startswith("-:4: Nobody here is called “\\x1b[2J\\u202e”")
    assert only_line(run("score", "nowhere.txt")).startswith("nowhere.txt:1: Cannot read")


@pytest.mark.parametrize(
    "scoring",
    [
        "from companion.cli import main; main(['score', file], standalone_mode=False)",
        "import companion; companion.score(open(file, 'rb').read())",
    ],
    ids=["command", "function"],
)
def test_scoring_loads_neither_flask_nor_sqlalchemy(scoring):
    code = f"import sys; file = sys.argv[1]; {scoring}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, EXAMPLE], text=True).split()
    assert "companion.scoring.log.book" in loaded
    assert not {"flask", "flask_sqlalchemy", "sqlalchemy"} & {*loaded}


def test_help_lists_every_command_whole_and_the_version_is_the_packages(run):
    listing = run("--help").stdout.partition("Commands:")[2]
    assert (
        re.findall(r"^  (\w+)", listing, re.M)
        == "backup demo export import restore score serve tables".split()
    )
    assert "..." not in listing
    assert run("--version").stdout == f"companion {version('companion')}\n"


def test_help_lists_the_first_sentence_of_each_commands_own_help():
    for name, command in subcommands().items():
        assert (command.name, command.get_short_help_str(80)) == (name, main.commands[name].help)


def test_help_loads_neither_flask_nor_sqlalchemy():
    code = "import sys; from companion.cli import main; main(['-h'], standalone_mode=False)"
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"])
    assert not {b"flask", b"sqlalchemy"} & {*loaded.split()}


def test_a_table_goes_in_is_listed_and_comes_out(run, database_url):
    link = run("import", EXAMPLE, "--data", "d").stdout.strip()
    assert f"Keep score: {link}" in run("tables", "--data", "d").stdout
    assert score(run("export", link, "--data", "d").stdout_bytes) == score(EXAMPLE.read_bytes())
    assert (
        '"Dan","Cat",5' in run("export", link[-22:], "--format", "settlement", "--data", "d").stdout
    )
    assert "No game has this link" in only_line(run("export", "wrong", "--data", "d"))


def test_a_backup_taken_while_serving_restores(run, database_url, tmp_path, monkeypatch):
    with ForkedServer(tmp_path / "live", database_url=database_url) as server:
        key = server.create(nazareen())["key"]
        server.enter(key, "Ben QD")
        assert run("backup", "saved", "--data", "live").exit_code == 0
        assert "overwrites nothing" in only_line(run("backup", "saved", "--data", "live"))
        server.enter(key, "Cat KD")
        assert "Left 1 table alone" in run("restore", "saved", "--data", "live").stdout
    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    assert run("restore", "saved", "--data", "new").stdout == "Restored 1 table.\n"
    assert run("export", key, "--data", "new").stdout.endswith("Ben plays QD\n")


def test_a_table_deleted_and_restored_under_a_running_app_is_drawn_afresh(run, new_app, tmp_path):
    visitor, fragment = Visitor(new_app()).create(nazareen()), {"HX-Request": "true"}
    run("backup", "saved", "--data", tmp_path / "data")
    visitor.tap(text="Ben QD")
    assert "played the Queen Nazareen" in visitor.get(visitor.at, headers=fragment).text
    visitor.post(visitor.at + "/delete")
    run("restore", "saved", "--data", tmp_path / "data")
    visitor.tap(text="Ben JC")
    assert "played the Knave Knocker" in visitor.get(visitor.at, headers=fragment).text


def test_only_a_backup_can_be_restored(run, tmp_path):
    (tmp_path / "empty").touch()
    assert "not a Companion backup" in only_line(run("restore", "empty", "--data", "d"))
    assert "companion import" in only_line(run("restore", EXAMPLE, "--data", "d"))
    assert "no database" in only_line(run("backup", "saved", "--data", "elsewhere"))


@pytest.mark.parametrize(
    "harm", ["DROP TABLE members", "ALTER TABLE log DROP COLUMN content", "a page wiped"]
)
def test_a_damaged_backup_is_blamed_and_not_the_database(run, tmp_path, harm):
    run("import", EXAMPLE, "--data", "old")
    run("backup", "saved", "--data", "old")
    if harm == "a page wiped":
        with (tmp_path / "saved").open("r+b") as file:
            file.seek(-4096, os.SEEK_END)
            file.write(b"\xff" * 4096)
    else:
        with closing(sqlite3.connect("saved")) as backup:
            backup.execute(harm)
    assert "saved is damaged" in only_line(run("restore", "saved", "--data", "new"))


def test_a_busy_port_gets_one_helpful_line(run):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        line = only_line(run("serve", "--data", "d", "--port", port))
    assert line == f"Port {port} is in use. Choose another with --port."


def test_other_bad_set_ups_get_one_helpful_line(run, tmp_path):
    (tmp_path / "file").write_text("not a folder")
    assert "Choose another with --data" in only_line(run("serve", "--data", "file/data"))
    assert "SQLite takes one process" in only_line(run("serve", "--data", "d", "--workers", 2))
    for url in ("nonsense", "postgresql:///cards?port=x"):
        wrong = {"COMPANION_DATABASE_URL": url}
        assert "must look like" in only_line(run("serve", "--data", "d", env=wrong))
    (tmp_path / "d" / "companion.sqlite3").write_text("rubbish " * 500)
    for command in ("serve", "tables"):
        assert "damaged" in only_line(run(command, "--data", "d"))


def test_the_demo_serves_a_table_of_each_game_in_mid_play_apart_from_real_data(tmp_path):
    with ForkedServer(tmp_path / "unused", demo=True, database_url="never to be opened") as demo:
        keys = re.findall(r"/t/(\w+)", demo.said())
        tables = [demo.summary(key) for key in keys]
        assert [(t["game"], t["hands"][-1]["status"]) for t in tables] == [
            ("queen-nazareen", "open"),
            ("hearts", "open"),
        ]
        assert all(key in demo.request("GET", "/")[1] for key in keys)
        night = demo.request("GET", re.search(r"club night: \S+?(/g/\S+)", demo.said())[1])[1]
        assert "Round 2: 1 of 4 tables finished" in night


def test_restoring_brings_a_table_up_to_date_unless_it_went_on_differently(run, new_app, tmp_path):
    visitor = Visitor(new_app(tmp_path / "live")).create(nazareen())
    run("backup", "monday", "--data", "live")
    visitor.tap(text="Ben QD")
    run("backup", "tuesday", "--data", "live")
    for backup in ("monday", "tuesday"):
        assert run("restore", backup, "--data", "new").stdout == "Restored 1 table.\n"
    assert run("export", visitor.table["key"], "--data", "new").stdout.endswith("Ben plays QD\n")

    run("restore", "monday", "--data", "other")
    visitor.client = new_app(tmp_path / "other").test_client()
    entry = {"id": "a", "version": 1, "text": "Ben JC"}
    visitor.client.post(f"/api/tables/{visitor.table['key']}/entries", json=entry)
    refused = run("restore", "tuesday", "--data", "other")
    assert (refused.exit_code, "went on differently" in refused.stderr) == (1, True)


def test_a_folder_with_no_database_is_named_and_not_made(run, tmp_path):
    assert "no database in" in only_line(run("export", "key", "--data", "misspelt"))
    assert not (tmp_path / "misspelt").exists()


def test_a_group_is_found_by_its_name_in_any_case(run):
    for name in ("Fridays", "fridays"):
        link = run("import", EXAMPLE, "--group", name, "--data", "d").stdout.strip()
    assert "Fridays: a group of 2 tables" in run("tables", "--data", "d").stdout
    assert "group" in run("export", link, "--format", "settlement", "--data", "d").stderr


def test_a_copy_is_known_by_what_is_in_it(run, new_app, tmp_path):
    visitor = Visitor(new_app()).create(nazareen())
    (tmp_path / "download.bin").write_bytes(visitor.get(visitor.at + "/copy").data)
    assert "companion import" in only_line(run("score", "download.bin"))
    assert "Leave out" in only_line(run("import", "download.bin", "--group", "A", "--data", "d"))
    assert visitor.table["key"] in run("import", "download.bin", "--data", "d").stdout


def test_every_refusal_is_one_line_and_changes_nothing(run, new_app, tmp_path):
    club = Club(Visitor(new_app()), NIGHT)
    watch_key, data = club.made["watch_key"], ("--data", "data")
    (tmp_path / "sheet.csv").write_text("Ann,Ben,Cat,Dan\n15,6,4,1\n")
    (tmp_path / "cut.companion").write_bytes(club.page("/copy").data[:-9])
    (tmp_path / "no-secret" / "secret").mkdir(parents=True)
    before, too_long = run("tables", *data).stdout, "x" * 300
    for cause, *command in [
        ("link is for watching", "import", EXAMPLE, "--group", watch_key, *data),
        ("link is for watching", "import", "sheet.csv", "--group", watch_key, *data),
        ("No group has this link", "import", EXAMPLE, "--group", club.tables[0]["key"], *data),
        ("characters", "import", EXAMPLE, "--group", too_long, *data),
        ("not a whole backup", "import", "cut.companion", *data),
        ("companion import", "restore", "cut.companion", *data),
        ("companion restore", "import", "data/companion.sqlite3", *data),
        ("No game has this link", "export", watch_key, *data),
        ("name too long", "backup", too_long, *data),
        ("name too long", "restore", too_long, *data),
        ("name too long", "export", "key", "--data", too_long),
        ("No such file", "backup", "nowhere/saved", *data),
        ("nobody's home folder", "tables", "--data", "~nobody-at-all/data"),
        ("Is a directory", "serve", "--port", 0, "--data", "no-secret"),
    ]:
        result = run(*command)
        assert (result.exit_code, cause in result.stderr) == (1, True), (command, result.stderr)
        assert len(result.stderr.splitlines()) == 1
    assert run("tables", *data).stdout == before
