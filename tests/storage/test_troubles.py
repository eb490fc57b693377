"""A full disk, a PostgreSQL that is set up wrongly, a wrong clock and a wrong registry."""

import resource
import subprocess
import sys
import time
import uuid
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import create_engine, event, make_url

import companion
from companion.cli import main
from companion.web.core.assets import TYPES
from tests.forks import ForkedServer
from tests.processes import engine_of, tables_of
from tests.support import nazareen
from tests.web.club import NIGHT, OWED, Club
from tests.web.visitor import Visitor, words

ROUND_FLOATS = "SET extra_float_digits = 0"


@pytest.mark.parametrize("how", ["stop", "kill"])
def test_with_no_room_beside_the_database_the_data_can_be_copied_out(tmp_path, how, monkeypatch):
    def run(*arguments):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    monkeypatch.chdir(tmp_path)
    with ForkedServer(tmp_path / "data") as server:
        key = server.create(nazareen("Ben QD"))["key"]
        getattr(server, how)()
    index = server.data / "companion.sqlite3-shm"
    index.unlink(missing_ok=True)
    assert "Ben plays QD" in subprocess.check_output(
        [sys.executable, "-B", "-m", "companion", "export", key, "--data", "data"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),  # No file may grow.
        text=True,
    )
    index.unlink(missing_ok=True)
    index.symlink_to(tmp_path / "nowhere" / "index")  # So it cannot be made.
    run("backup", "saved", "--data", "data")
    run("restore", "saved", "--data", "new")
    assert key in run("tables", "--data", "new")


@pytest.fixture
def as_owner(postgresql_url):
    url = make_url(postgresql_url).set(drivername="postgresql+psycopg")
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        yield connection.exec_driver_sql
    engine.dispose()


def tables(url, tmp_path):
    environment = {"COMPANION_DATABASE_URL": url.render_as_string(hide_password=False)}
    return CliRunner().invoke(main, ["tables", "--data", str(tmp_path)], env=environment)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"database": "missing"}, "no database of that name"),
        ({"username": "nobody"}, "no such user"),
        ({"username": "guarded", "password": "wrong"}, "user name or password"),
        ({"username": "guarded"}, "user name or password"),
        ({"query": {"sslmode": "bogus"}}, "refuses an option"),
        ({"username": "guest"}, "lacks rights"),
    ],
)
def test_a_wrong_postgresql_gets_one_line_with_the_cause(
    postgresql_url, as_owner, tmp_path, wrong, cause
):
    as_owner("DO $$ BEGIN CREATE ROLE guest LOGIN; EXCEPTION WHEN OTHERS THEN NULL; END $$")
    as_owner("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    result = tables(make_url(postgresql_url).set(**wrong), tmp_path)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, cause in line) == (1, True), line


def test_a_sql_ascii_database_keeps_any_name(postgresql_url, as_owner, new_app, monkeypatch):
    name = f"ascii_{uuid.uuid4().hex}"
    as_owner(f"CREATE DATABASE {name} ENCODING 'SQL_ASCII' TEMPLATE template0")
    url = make_url(postgresql_url).set(database=name).render_as_string(hide_password=False)
    monkeypatch.setenv("COMPANION_DATABASE_URL", url)
    key = Visitor(new_app()).create(nazareen("Zoë 🂡 joins")).table["key"]
    assert tables_of(new_app()).open(key).log.table.names[-1] == "Zoë 🂡"
    as_owner(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.parametrize("digits", [0, -3])
def test_a_postgresql_that_rounds_floats_takes_entries_and_keeps_their_times(
    postgresql_url, as_owner, new_app, monkeypatch, tmp_path, digits
):
    as_owner(f"ALTER DATABASE {make_url(postgresql_url).database} SET extra_float_digits={digits}")
    monkeypatch.setenv("COMPANION_DATABASE_URL", postgresql_url)
    monkeypatch.setattr(time, "time", partial(next, count(1_800_000_000.1234567, 1.0000007)))
    club = Club(Visitor(new_app()), NIGHT)
    club.enter(0, "Ben pays Cat 1")
    assert club.pay("Dan", "Cat", 2).status_code == 200
    key, other_process = club.tables[0]["key"], tables_of(new_app())
    written = tables_of(club.client.application).open(key).log
    assert [event.at for event in other_process.open(key).log.events] == [
        event.at for event in written.events
    ]
    assert written.last_event.at != round(written.last_event.at, 5)


def test_entries_go_in_even_if_a_pooler_undoes_our_setting_for_floats(
    postgresql_url, new_app, monkeypatch
):
    monkeypatch.setenv("COMPANION_DATABASE_URL", postgresql_url)
    app = new_app()
    event.listen(engine_of(app), "checkout", lambda raw, *_: raw.execute(ROUND_FLOATS))
    club = Club(Visitor(app), NIGHT)
    for _ in range(3):
        club.enter(0, "Ben pays Cat 1")
        assert club.pay("Dan", "Cat", 1).status_code == 200
    assert club.get()["owed"] == OWED | {"Ben": -3, "Dan": -2, "Cat": OWED["Cat"] - 6}


@pytest.mark.parametrize("seconds", [60, 20 * 365 * 86400])
def test_setting_the_clock_back_forgets_nothing(app, monkeypatch, seconds):
    visitor, now = Visitor(app).create(nazareen("title: Friday")), time.time
    visitor.get(visitor.at)
    monkeypatch.setattr(time, "time", lambda: now() - seconds)
    assert "Friday" in words(visitor.get("/"))
    assert visitor.tap(text="Ben QD").status_code == 303


def test_every_static_file_has_a_type_of_our_own():
    static = Path(companion.__file__).parent / "static"
    assert {path.suffix for path in static.rglob("*.*")} == TYPES.keys()
