"""Offering the one slip that would explain a hand's fouls, or a result that does not fit it."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from companion.reports.card_changes import mend_words, slip_question
from companion.reports.games import reporter_of
from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.words import counted
from companion.scoring.log.actions import Action
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.decisions import enter
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.fold import Log
from companion.scoring.log.mending import Mend, Mender
from companion.scoring.log.slips import Explanation, explain_fouls, explain_result
from companion.scoring.referee.evidence import Foul
from companion.scoring.table.entry import Entry
from companion.scoring.table.hand import Hand
from companion.web.forms.fields import TextField
from companion.web.games import screens_of
from companion.web.taps.corrections import old_hand, once_agreed
from companion.web.taps.questions import BACK, Answer, Answers, Question
from companion.web.taps.table_forms import HandForm, TableContext

MOST_MENDS_ASKED = 4
CACHED_HANDS = 64


class OfferedMend(NamedTuple):
    """A mend as a button."""

    mend: Mend
    label: str
    detail: str
    needs_card: bool

    @property
    def key(self) -> str:
        """The button's value."""
        slip, at, card, player = self.mend
        return f"{slip} {at and at.code} {card and card.code} {player}"


class Suspicion(NamedTuple):
    """The slips that would explain a hand's undecided fouls."""

    question: str
    is_likely: bool
    """Whether a slip is clearly likelier than the fouls."""
    offers: Sequence[OfferedMend]


def suspicion_in(log: Log, hand: Hand) -> Suspicion | None:
    """What the app suspects about a hand, if it has undecided fouls that one slip would explain."""
    fouls = tuple(log.open_fouls_in(hand))
    if not (fouls and (found := _explanations(log, hand, fouls))):
        return None
    say = reporter_of(log.book)
    offers = [OfferedMend(e.mend, *mend_words(say, hand, e), e.needs_card) for e in found]
    return Suspicion(slip_question(say, hand, found), any(e.is_likely for e in found), offers)


@cached(LRUCache(CACHED_HANDS), key=lambda log, hand, fouls: (hand, fouls), lock=Lock())
def _explanations(log: Log, hand: Hand, fouls: tuple[Foul, ...]) -> list[Explanation]:
    """The search takes many times as long as a tap, and a foul can wait for many hands."""
    return explain_fouls(screens_of(log.game).mender(OldHand(log.book, hand.number)), fouls)


class OfferedMendForm(HandForm):
    """Makes one of the mends that a Suspicion offered."""

    do, says = "mend", "A corrected card"

    mend = TextField()

    @staticmethod
    def decide(context: TableContext, number: int, mend: str) -> Action:
        old = old_hand(context.log, number)
        suspicion, mender = suspicion_in(context.log, old.hand), screens_of(old.book.game).mender
        for offer in suspicion.offers if suspicion else ():
            if offer.key == mend:
                return once_agreed(context.answers, mender(old).propose(offer.mend))
        raise Impossible("The cards have changed since. Look at them again.", code="no-hand")


def enter_result(context: TableContext, result: Sequence[Entry]) -> Action:
    """The action that ends the current hand with a result, even if its cards disagree."""
    log = context.log
    try:
        return enter(log, *result)
    except Impossible as refusal:
        if log.table.open_hand is None:
            raise
        why = str(refusal) if refusal.player is not None else ""
    mender = screens_of(log.game).mender(OldHand(log.book, log.table.open_hand.number))
    return over_the_cards(context.answers, mender, result, why)


def over_the_cards(
    answers: Answers, mender: Mender, result: Sequence[Entry], why: str = ""
) -> Action:
    """The correction for a result that the cards do not give. The players choose what was wrong."""
    old, say, most = mender.old, reporter_of(mender.old.book), mender.propose_result(result)
    hand, ways = old.hand, dict[Answer, Proposal]()
    meant = OldHand(most.outline().after, hand.number).hand
    if not (lost := len(hand.evidence.recorded) - len(meant.evidence.recorded)):
        return once_agreed(answers, most)
    for number, each in enumerate(explain_result(mender, meant)[:MOST_MENDS_ASKED]):
        draft = mender.mended(each.mend).with_result(*result[1:])
        ways[Answer(str(number), *mend_words(say, hand, each))] = correct_hand(old, draft)
    ways[Answer("fit", "Use my numbers", f"This takes out {counted(lost, 'card')}")] = most
    if fouls := len({*meant.fouls} - meant.ruled_on):
        detail = f"The cards that fit still show {counted(fouls, 'foul')}"
        ways[Answer("none", "Use them, and keep no cards", detail)] = mender.propose_cut(result, 0)
    buttons = [*ways, Answer(BACK, "Count again", "Nothing is saved")]
    text = "These numbers do not fit the cards."
    chosen = answers.ask(Question("misfit", text, buttons, [why] if why else []))
    return once_agreed(answers, next(way for answer, way in ways.items() if answer.value == chosen))
