"""Describes a correction, before or after it is saved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.reports.card_changes import card_changes, cards_in_rounds
from companion.reports.games import reporter_of
from companion.reports.wording import changed_totals, limits_words, pass_words, state_of_play
from companion.scoring.basics.words import listed
from companion.scoring.entries.common import Deals, Dealt, Ruling, Void
from companion.scoring.entries.passing import NextPass
from companion.scoring.log.actions import Correct, Scope
from companion.scoring.log.book import Book, Step
from companion.scoring.log.corrections import Correction
from companion.scoring.log.drafts import OldHand
from companion.scoring.log.revision import EarlyEnding
from companion.scoring.referee.claims import Verdict
from companion.scoring.referee.evidence import Sighting
from companion.scoring.table.entry import Play, Result
from companion.scoring.table.hand import Hand

MOST_FOULS_NAMED = 2
_NOT_LISTED = (Play, Dealt, Void, Deals, NextPass)


class Difference(NamedTuple):
    """The entries that an event removed from the book, and those that it added, in words."""

    removed: list[str]
    added: list[str]


def describe_correction(correct: Correct, before: Book, after: Book) -> str:
    """One line that says what a correction did."""
    if correct.scope is Scope.ENTRY:
        removed, added = map("; ".join, difference(correct, before, after))
        return f"Corrected: {added}, and not {removed}" if added else f"Taken back: {removed}"
    if correct.scope is Scope.NAME:
        return f"{listed(n for n in before.names if n not in after.names)} is off the list"
    what = {
        Scope.HAND: f"Hand {correct.hand} corrected",
        Scope.REMOVED: f"Hand {correct.hand} removed",
        Scope.INSERTED: f"Hand {correct.hand} put in",
        Scope.SEATS: f"The seats go {', '.join(after.names)}",
    }[correct.scope]
    changes = changed_totals(before.table, after.table, reporter_of(after).gain)
    return f"{what}: {changes or 'the scores stay the same'}"


def proposal_heading(correct: Correct) -> str:
    """The question above a correction that has not been saved."""
    return {
        Scope.REMOVED: f"Remove hand {correct.hand}?",
        Scope.INSERTED: f"Put in a hand {correct.hand}?",
        Scope.SEATS: "Change the seats?",
        Scope.NAME: "Remove the name?",
        Scope.ENTRY: "Correct the payment?",
    }.get(correct.scope, f"Correct hand {correct.hand}?")


def consequences(correction: Correction) -> Iterator[str]:
    """Sentences on all that saving a correction does, besides changing the totals."""
    action, before, after = correction.action, correction.before, correction.after
    say, hand = reporter_of(after), corrected_hand(action, after)
    if correction.dropped:
        yield "Saving removes what came later:"
        yield from hand_lines(before, correction.dropped)
    yield from changes(action, before, after)
    yield from _side_effects(action, before, after)
    if hand and len(hand.evidence.recorded) < len(_cards_of(_replaced_hand(action, before))):
        rulings = (s for s in OldHand(after, hand.number).steps if isinstance(s.line.entry, Ruling))
        yield from (f"This stays: {say.step(step)}." for step in rulings)
    if correction.raised_to:
        yield f"The game goes to {limits_words(correction.raised_to)}, so every later hand stands."
    if after.table.winners or before.table.winners:
        yield f"{state_of_play(after.table)}." if after.table.winners else "The game goes on again."
    if hand:
        for claim in new_verdicts(action, before, after):
            yield f"{say.verdict_label(claim)}. {say.claim(claim)}. {say.why(hand, claim)}"
    yield from say.absent_balance_notes(before.table, after.table)
    if to_hand_over := say.handover(before.table, after.table):
        yield f"After saving: {to_hand_over}."


def changes(correct: Correct, before: Book, after: Book) -> Iterator[str]:
    """A sentence for each thing that a correction changes, takes out or adds."""
    was, now = _replaced_hand(correct, before), corrected_hand(correct, after)
    said, say = reporter_of(before), reporter_of(after)
    if correct.scope is Scope.SEATS and any(map(cards_in_rounds, before.table.hands)):
        yield "The cards of each trick move to whoever sat in that seat."
    if was and now and (dealer := after.names[now.dealer]) != before.names[was.dealer]:
        yield f"{dealer} dealt, not {before.names[was.dealer]}."
    yield from card_changes(say if now else said, was, now)
    results = [s.result(h) if h and h.finished else "" for s, h in ((said, was), (say, now))]
    if results[0] != results[1]:
        labels = ("The result was", "It becomes" if results[0] else "The result is")
        yield from (f"{label}: {r}." for label, r in zip(labels, results, strict=True) if r)
    old, new = (Counter(_other_entries(*side)) for side in _sides(correct, before, after))
    yield from (f"Taken out: {words}." for words in (old - new).elements())
    yield from (f"Added: {words}." for words in (new - old).elements())
    if correct.scope in (Scope.REMOVED, Scope.INSERTED) and after.table.can_play:
        hand = after.table.current_hand()
        deal = [f"{after.names[hand.dealer]} deals", *map(pass_words, hand.passes[:1])]
        yield f"The game goes on with hand {hand.number}: {', '.join(deal)}."


def _other_entries(book: Book, steps: Sequence[Step]) -> Iterator[str]:
    """The steps in words, other than those that `changes` has its own sentences for."""
    for step in steps:
        if step.fault or not (
            isinstance(step.line.entry, _NOT_LISTED) or step.line.entry.gives_result
        ):
            yield reporter_of(book).step(step)


def _sides(correct: Correct, before: Book, after: Book) -> list[tuple[Book, Sequence[Step]]]:
    """The steps that a correction replaces, and then those that it puts in, each with its book."""
    stops = ((before, correct.stop), (after, correct.start + len(correct.lines)))
    return [(book, book.steps.between(correct.start, stop)) for book, stop in stops]


def _replaced_hand(correct: Correct, before: Book) -> Hand | None:
    is_replaced = correct.hand and correct.scope is not Scope.INSERTED
    return before.table.hands.first(correct.hand or 0).last if is_replaced else None


def _cards_of(hand: Hand | None) -> Sequence[Sighting]:
    return hand.evidence.recorded if hand else ()


def corrected_hand(correct: Correct, after: Book) -> Hand | None:
    """The hand that a correction replaced or inserted, as it stands in the given book."""
    if correct.hand is None or correct.scope is Scope.REMOVED:
        return None
    return after.table.hands.first(correct.hand).last


def new_verdicts(correct: Correct, before: Book, after: Book) -> list[Verdict]:
    """The verdicts that a correction adds to its hand."""
    hand, was = corrected_hand(correct, after), _replaced_hand(correct, before)
    earlier = was.verdicts if was else []
    unmatched, new = Counter((v.claimant, v.reason) for v in earlier), []
    for verdict in hand.verdicts if hand else ():
        unmatched[verdict.claimant, verdict.reason] -= 1
        new += [verdict] if unmatched[verdict.claimant, verdict.reason] < 0 else []
    return new


def _side_effects(correct: Correct, before: Book, after: Book) -> list[str]:
    """Warnings of changes that the totals do not show: a foul comes or goes, or a hand reopens."""
    hand, was = corrected_hand(correct, after), _replaced_hand(correct, before)
    if not hand:
        return []
    had, has = ({foul.key: foul for foul in each.fouls} if each else {} for each in (was, hand))
    lost = [reporter_of(before).foul(was, had[key]) for key in had if was and key not in has]
    found = [reporter_of(after).foul(hand, has[key]) for key in has if key not in had]
    lines = (
        [f"{len(lost)} fouls are no longer proven."]
        if lost[MOST_FOULS_NAMED:]
        else [f"This is no longer proven: {words}" for words in lost]
    )
    lines += (
        [f"The cards would show {len(found)} new fouls."]
        if found[MOST_FOULS_NAMED:]
        else [f"Foul: {words}" for words in found]
    )
    if was and was.finished and not hand.finished:
        lines.append(f"Hand {hand.number} is open again, and counts once it has a result.")
    elif was and was.is_ended_by_cards and hand.by_result and hand.counted == was.counted:
        lines.append("The cards no longer end the hand. Its result stays, until you edit it.")
    return lines


def hand_numbers(hands: Sequence[Hand]) -> str:
    """The numbers of consecutive hands: `hand 7`, `hands 7 and 8`, `hands 7 to 9`."""
    first, last = hands[0].number, hands[-1].number
    if first == last:
        return f"hand {first}"
    return f"hands {first} {'and' if len(hands) == 2 else 'to'} {last}"


def hand_lines(book: Book, hands: Sequence[Hand]) -> list[str]:
    """One line for each hand, with its scores."""
    say = reporter_of(book)
    return [
        f"Hand {hand.number}: {say.figures(hand.scores) if hand.finished else 'being played'}."
        for hand in hands
    ]


def ending_lines(book: Book, ending: EarlyEnding) -> list[str]:
    """Lines that say that a correction ends the match sooner, and list the hands played since."""
    opening = f"With this correction, {state_of_play(ending.table)}. But play went on:"
    return [opening, *hand_lines(book, ending.later)]


def difference(correct: Correct, before: Book, after: Book) -> Difference:
    """The entries that a correction removes and adds."""
    old, new = (_diff_lines(*side) for side in _sides(correct, before, after))
    removed, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
    if not (removed or added):  # At most the order changed.
        moved = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
        return Difference([was for was, _ in moved], [now for _, now in moved])
    return Difference(list(removed.elements()), list(added.elements()))


def _diff_lines(book: Book, steps: Sequence[Step]) -> list[str]:
    """The steps as lines to compare, without hand numbers and with one line for each card."""
    said, say = [], reporter_of(book)
    for step in steps:
        entry, dealer = step.line
        if dealer is not None and not step.fault:
            said.append(f"{book.names[dealer]} deals")
        if isinstance(entry, Play) and not step.fault:
            plays = step.table.latest_hand().evidence.recorded[-len(entry.cards) :]
            said += [f"{book.names[play.player]} plays {play.card}" for play in plays]
        elif isinstance(entry, Result) and not step.fault:
            said.append(say.result(step.table.latest_hand()))
        elif not isinstance(entry, Dealt):
            said.append(say.step(step))
    return said
