"""A game's words are defined in the game's own module, and shared code knows only their roles."""

import pytest

from companion.english import games
from companion.english.games.speech import Speech
from companion.english.interpreter import interpret
from companion.english.topics.scene import Guess, Unclear, topic
from companion.english.topics.shares import allocations, holders
from companion.english.words.phrases import phrase
from companion.english.words.terms import BaseKind, Kind, Role
from companion.scoring.entries.common import Dealt, Fined
from tests.support import hearts, log_of


class OwnKind(BaseKind):
    SPOON = Role.FACT, Role.RESULT, Role.PRIZE


@topic(OwnKind.SPOON)
def wooden_spoon(reading, scene):
    if reading.has(OwnKind.SPOON):
        for way in allocations(reading, scene):
            yield Guess([Dealt(), *(Fined(p, 5) for p in holders(way.shares, OwnKind.SPOON))])


@pytest.fixture
def log(monkeypatch):
    speech = Speech([phrase("wooden spoon", OwnKind.SPOON)], [wooden_spoon])
    monkeypatch.setitem(games._BY_GAME, "hearts", speech)
    return log_of(hearts())


def test_a_new_kind_is_given_to_a_player_with_no_change_to_shared_code(log):
    assert interpret(log, "the wooden spoon for Ben", None) == "dealt\nBen fined 5"


def test_an_unknown_verb_before_a_new_prize_is_asked_about(log):
    with pytest.raises(Unclear, match="sidestepped"):
        interpret(log, "Ben sidestepped the wooden spoon", None)


@pytest.mark.parametrize(
    "kinds", [Kind, games.hearts.phrases.OwnKind, games.nazareen.phrases.OwnKind]
)
def test_kinds_with_the_same_roles_stay_distinct(kinds):
    assert len(kinds) == len(kinds.__members__)
