"""The stored JSON is a contract: these rows are what releases have written."""

import json
import sqlite3
from contextlib import closing

import pytest

from companion.scoring.formats import stored
from companion.scoring.formats.rows import Damaged
from companion.scoring.games.registry import GAMES
from companion.scoring.notation.grammar import grammar_of
from tests.support import RELEASED

NAZAREEN = GAMES["queen-nazareen"]


def rows(database):
    """Each row's JSON, with its table's game unless it is the row that names it."""
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as connection:
        for version, text in connection.execute("SELECT version, action FROM log ORDER BY rowid"):
            if version == 1:
                game = GAMES[json.loads(text)["header"]["game"]]
            yield text, game if version > 1 else None


def test_the_newest_format_is_written_exactly_as_it_was_released():
    for text, game in rows(RELEASED[-1]):
        assert json.loads(stored.dump(stored.load(text, game))) == json.loads(text)


def test_the_released_databases_hold_every_kind_of_entry():
    lines = (json.loads(text).get("lines", ()) for path in RELEASED for text, _ in rows(path))
    kinds = {entry.kind for game in GAMES.values() for entry in game.entries}
    assert {line["kind"] for each in lines for line in each} == kinds - {"heading"}


def test_no_word_is_reserved_that_a_stored_name_could_contain():
    """These are the first release's words. A newer entry sets `reserves_words = False`."""
    shared = "challenges deals fined hand leads plays rules shows tally void"
    assert {game.id: grammar_of(game).reserved for game in GAMES.values()} == {
        "queen-nazareen": set(f"{shared} claims collects joins leaves misses pays stop".split()),
        "hearts": set(f"{shared} forfeits scores".split()),
    }


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"action":"undo"}',
        '{"format":1,"action":"und"}',
        '{"format":1,"action":"record","lines":[{"kind":"pa',
        '{"format":1,"action":"record","lines":[{"kind":"plays","cards":["4D"]}]}',
        '{"format":1,"action":"record","lines":[{"kind":"play","cards":["1D"]}]}',
        '{"format":1,"action":"record","lines":[{"kind":"pays","player":0,"other":1}]}',
        '{"format":1,"action":"record","lines":[{"kind":"fined","player":"0","amount":1}]}',
        '{"format":1,"action":"record","lines":[{"kind":"leaves","player":-1}]}',
        '{"format":1,"action":"rename","player":0,"name":null}',
        '{"format":1,"action":"describe","title":"","coin":["x","EUR"],"dim_played":true}',
    ],
)
def test_a_damaged_row_is_not_taken_for_a_newer_one(text):
    with pytest.raises(Damaged, match="row 7"):
        stored.load(text, NAZAREEN, 7)
