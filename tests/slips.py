"""A scorer who follows a simulated hand card by card, and makes one slip."""

import random
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from companion import Refusal
from companion.files import read_book
from companion.scoring.basics.cards import BY_CODE
from companion.scoring.games.hearts.corrections import HeartsMender
from companion.scoring.games.hearts.entries import Plays as HeartsPlays
from companion.scoring.games.nazareen.corrections import NazareenMender
from companion.scoring.games.nazareen.entries import Plays as NazareenPlays
from companion.scoring.log.corrections import correct_hand
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.slips import explain_fouls
from tests.simulator import ACE_LOW, hearts_deal, nazareen_deal, next_up
from tests.support import hearts, nazareen

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]
SLIPS = ("dropped", "doubled", "swapped", "mistaken")
MENDERS = {"hearts": HeartsMender, "nazareen": NazareenMender}


class Followed(NamedTuple):
    game: str
    book: object
    true_plays: list
    """(player, card) for the taps that were reached, as they should have been recorded."""

    @property
    def old(self):
        return OldHand(self.book, 1)

    def explanations(self):
        return explain_fouls(MENDERS[self.game](self.old), self.old.hand.fouls)

    def is_true(self, explanation):
        """Whether taking an offer gives the real cards. If it asks for a card, the players know."""
        hand, mend, old = explanation.hand, explanation.mend, self.old
        if explanation.needs_card:
            place = [play.card for play in old.hand.evidence.recorded].index(mend.at)
            mend = mend._replace(card=self.true_plays[min(place, len(self.true_plays) - 1)][1])
            with suppress(Refusal):
                draft = MENDERS[self.game](old).mended(mend)
                hand = correct_hand(old, draft).correction().after.table.latest_hand()
        return [(play.player, play.card) for play in hand.evidence.recorded] == self.true_plays


def follow(game, seed, slip=None, cheating=0.0, to_first_foul=False):
    """The hand as the app has it once the scorer has tapped all that it lets them.

    A tap is a card or, for one that goes on with a run, a player. The app infers the rest.
    """
    rng = random.Random(f"{game} {seed} {slip}")
    if game == "hearts":
        names = NAMES[: rng.choice([4, 4, 4, 3, 5, 6])]
        plays = hearts_deal(rng, names, {}, cheating).plays
        book, taps = _empty(hearts, len(names)), [card for _, card in plays]
    else:
        names = NAMES[: rng.randint(4, 8)]
        plays = nazareen_deal(rng, names, names[1], cheating).plays
        wanted = [None, *(next_up(card) for _, card in plays)]
        taps = [
            who if card == due else card for (who, card), due in zip(plays, wanted, strict=False)
        ]
        book = _empty(nazareen, len(names))
    reached = 0
    with suppress(Refusal):
        for reached_with_it, tap in _with_slip(
            rng, [*enumerate(taps, 1)], slip, game == "nazareen"
        ):
            book = book.enter(_entry(game, book, tap, names, names.index(plays[0][0])))
            reached = max(reached, reached_with_it)
            if not book.table.open_hand or (to_first_foul and book.table.open_hand.fouls):
                break
    return Followed(game, book, [(names.index(who), BY_CODE[c]) for who, c in plays[:reached]])


@cache
def _empty(record, players):
    return read_book(record(players=NAMES[:players]))


def _with_slip(rng, taps, slip, by_runs):
    at = rng.randrange(1, len(taps) - 1)
    number, tap = taps[at]
    # The same card twice is refused. So in Hearts, a doubled tap lands on the next key.
    if tap not in NAMES and (slip == "mistaken" or not by_runs):
        rank, suit = ACE_LOW.index(tap[:-1]), tap[-1]
        near = [ACE_LOW[(rank + step) % 13] + suit for step in (-1, 1)]
        alike = [tap[:-1] + other for other in "CDSH" if other != suit]
        tap = rng.choice(near + alike * (slip == "mistaken"))
    instead = {
        None: taps[at : at + 2],
        "dropped": [taps[at + 1]],
        "doubled": [taps[at], (number, tap), taps[at + 1]],
        "swapped": [taps[at + 1], taps[at]],
        "mistaken": [(number, tap), taps[at + 1]],
    }
    return [*taps[:at], *instead[slip], *taps[at + 2 :]]


def _entry(game, book, tap, names, opener):
    hand = book.table.open_hand
    if game == "hearts":
        return HeartsPlays((BY_CODE[tap],), None if hand else opener)
    if tap not in names:
        return NazareenPlays((BY_CODE[tap],))
    if not (hand and hand.wanted):
        raise Refusal("The run has stopped.")
    return NazareenPlays((hand.wanted,), names.index(tap))
