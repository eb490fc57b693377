"""Describes how a hand's cards change in a correction, and the slips that the app suspects."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from companion.reports.reporter import Reporter
from companion.scoring.basics.cards import Card
from companion.scoring.basics.words import listed
from companion.scoring.log.mending import Slip
from companion.scoring.log.slips import Explanation
from companion.scoring.table.hand import Hand, Round

MOST_NAMED = 3
"""With more rounds or moved cards than this, one line names the range that they are in."""
_QUESTIONS = {
    Slip.SKIPPED: "Was {card} skipped{where}?",
    Slip.EXTRA: "Was an extra card entered{where}?",
    Slip.WRONG_ORDER: "Were two cards swapped{where}?",
    Slip.WRONG_CARD: "Was a wrong card entered{where}?",
    Slip.WRONG_PLAYER: "Was a wrong player tapped{where}?",
}


def cards_in_rounds(hand: Hand | None) -> list[Card]:
    """The cards of a hand's tricks or runs, in order."""
    return [play.card for r in (hand.rounds if hand else ()) if r.number for play in r.plays]


def card_changes(say: Reporter, was: Hand | None, now: Hand | None) -> Iterator[str]:
    """A sentence for each change to a hand's tricks or runs: `Trick 4: 9♣ becomes 9♠.`"""
    old, new = cards_in_rounds(was), cards_in_rounds(now)
    for gone, come in _differences(old, new):
        if was and gone and come:
            is_swap = len(gone) == 2 and gone == come[::-1]
            how = (
                f"{listed(gone)} change places" if is_swap else f"{_row(gone)} becomes {_row(come)}"
            )
            yield f"{_title(say, was, gone[0])}: {how}."
        elif was and gone:
            yield from _by_round(say, was, gone, "is taken out", "are taken out")
        elif now:
            yield from _by_round(say, now, come, "goes in", "go in")
    if was and now:
        moved = [
            c for c in new if c in old and was.evidence.played_by(c) != now.evidence.played_by(c)
        ]
        if len(moved) > MOST_NAMED:
            yield f"From {_title(say, now, moved[0]).lower()} on, cards move to other players."
        for card in moved if len(moved) <= MOST_NAMED else ():
            who, not_who = (_player(say, hand, card) for hand in (now, was))
            yield f"{_title(say, now, card)}: {who} played {card}, not {not_who}."


def _differences(old: list[Card], new: list[Card]) -> list[tuple[list[Card], list[Card]]]:
    """Each stretch of cards that differs, as it was and as it is."""
    pairs = list(zip(old, new, strict=False))
    if len(old) == len(new) and sum(one != other for one, other in pairs) <= 2:
        stretches = ([*g] for differs, g in groupby(pairs, lambda p: p[0] != p[1]) if differs)
        return [([one for one, _ in s], [other for _, other in s]) for s in stretches]
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(old[a:b], new[c:d]) for kind, a, b, c, d in opcodes if kind != "equal"]


def _by_round(say: Reporter, hand: Hand, cards: list[Card], one: str, many: str) -> Iterator[str]:
    rounds = [(round, [*own]) for round, own in groupby(cards, hand.round_of)]
    whole = [round.number for round, own in rounds if len(own) == len(round.plays)]
    for round, own in rounds:
        if len(whole) <= MOST_NAMED or round.number not in whole:
            whose = listed(f"{_player(say, hand, card)}’s {card}" for card in own)
            yield f"{say.round_name} {round.number}: {whose} {many if own[1:] else one}."
        elif round.number == whole[0]:
            yield f"{say.round_name}s {whole[0]} to {whole[-1]} {many}."


def slip_question(say: Reporter, hand: Hand, explanations: Sequence[Explanation]) -> str:
    """The likeliest kind of slip as a question: `Was 9♠ skipped in trick 4?`"""
    best = explanations[0]
    alike = [each for each in explanations if each.mend.slip is best.mend.slip]
    numbers = sorted({_round_mended(hand, each).number or 0 for each in alike})
    where = f" in {say.round_name.lower()} {listed(numbers, 'or')}" * (len(numbers) <= 2)
    card = "a card" if any(each.needs_card for each in alike) else best.mend.card or "a card"
    return _QUESTIONS[best.mend.slip].format(card=card, where=where)


def mend_words(say: Reporter, hand: Hand, explanation: Explanation) -> tuple[str, str]:
    """What really happened if an explanation is right, and the trick or run as it then was."""
    (slip, at, card, _), mended, _, needs_card = explanation
    assert at
    round, index = _round_mended(hand, explanation), cards_in_rounds(hand).index(at)
    play = mended.evidence.recorded[min(index, len(mended.evidence.recorded) - 1)]
    who, real = say.names[play.player], "another card" if needs_card else card
    what = {
        Slip.SKIPPED: f"{who}’s {'card' if needs_card else play.card} was skipped",
        Slip.EXTRA: f"{_player(say, hand, at)} did not play {at}",
        Slip.WRONG_ORDER: f"{at} and {card} were swapped",
        Slip.WRONG_CARD: f"{at} was really {real}",
        Slip.WRONG_PLAYER: f"{who} played {at}",
    }[slip]
    plays = ", ".join(f"{say.names[player]} {played}" for player, played, _ in round.plays)
    detail = "You pick the card next" if needs_card else f"It went {plays}"
    return f"{say.round_name} {round.number}: {what}", detail


def _round_mended(hand: Hand, explanation: Explanation) -> Round:
    """The trick or run that a mend changes, as it would then be."""
    cards, (slip, at, _, _) = cards_in_rounds(explanation.hand), explanation.mend
    assert at
    if slip is Slip.SKIPPED:
        return explanation.hand.round_of(cards[cards_in_rounds(hand).index(at)])
    rounds = explanation.hand.rounds
    return rounds[min(hand.round_of(at).number or 1, len(rounds)) - 1]


def _title(say: Reporter, hand: Hand, card: Card) -> str:
    return f"{say.round_name} {hand.round_of(card).number}"


def _player(say: Reporter, hand: Hand, card: Card) -> str:
    return next(say.names[play.player] for play in hand.evidence.recorded if play.card == card)


def _row(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards))
