"""A game's words are defined in the game's own module, and shared code knows only their roles."""

from types import SimpleNamespace

import pytest

from companion.english import games
from companion.english.interpreter import interpret
from companion.english.topics.scene import Guess, Unclear
from companion.english.topics.shares import allocations, holders
from companion.english.words.lexicon import phrase
from companion.english.words.terms import BaseKind, Kind, Role
from companion.scoring.entries.common import Dealt, Fined
from tests.support import hearts, log_of


class OwnKind(BaseKind):
    SPOON = Role.FACT, Role.RESULT, Role.PRIZE


def wooden_spoon(reading, scene):
    if reading.has(OwnKind.SPOON):
        for shares, _, doubt in allocations(reading, scene):
            yield Guess([Dealt(), *(Fined(p, 5) for p in holders(shares, OwnKind.SPOON))], doubt)


@pytest.fixture
def log(monkeypatch):
    module = SimpleNamespace(PHRASES=[phrase("wooden spoon", OwnKind.SPOON)], TOPICS=[wooden_spoon])
    monkeypatch.setitem(games._MODULES, "hearts", module)
    return log_of(hearts())


def test_a_new_kind_is_given_to_a_player_with_no_change_to_shared_code(log):
    assert interpret(log, "the wooden spoon for Ben", None) == "dealt\nBen fined 5"


def test_an_unknown_verb_before_a_new_prize_is_asked_about(log):
    with pytest.raises(Unclear, match="sidestepped"):
        interpret(log, "Ben sidestepped the wooden spoon", None)


@pytest.mark.parametrize("kinds", [Kind, games.hearts.OwnKind, games.nazareen.OwnKind])
def test_kinds_with_the_same_roles_stay_distinct(kinds):
    assert len(kinds) == len(kinds.__members__)
