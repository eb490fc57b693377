"""Corrections that put one phone's entries in the place of another's, or take old entries back."""

from collections.abc import Sequence
from contextlib import suppress

from companion.scoring.basics.errors import Impossible, Refusal
from companion.scoring.entries.common import Dealt, Ruling
from companion.scoring.entries.payments import Pays
from companion.scoring.log.actions import Scope
from companion.scoring.log.book import Book, Line
from companion.scoring.log.corrections import Proposal, correct_hand, propose
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.fold import Event
from companion.scoring.log.mending import Mender
from companion.scoring.log.reseating import change_players
from companion.scoring.log.revision import RevisionItem, items_of
from companion.scoring.table.entry import Entry, Result

_GONE = "That has been changed since. Look under History."
_CONTRADICTORY = "Those entries contradict each other. Give one of them."


def put_in_hand(mender: Mender, entries: Sequence[Entry], agreed: int = 0) -> Proposal:
    """Propose to put entries in a hand, in place of those that they contradict.

    A result keeps the cards that can stand. Raises a Refusal if the entries cannot stand.
    """
    if all(entry.gives_result for entry in entries) and isinstance(entries[0], Result):
        return mender.propose_result(entries)
    draft = _overrule(mender.old.draft, entries, agreed)
    if not all(entry in draft.entries for entry in entries):
        raise Impossible(_CONTRADICTORY, code="not-one-hand")
    return correct_hand(mender.old, draft).checked()


def in_its_place(
    book: Book, meant: Event, rivals: Sequence[Event], mender: type[Mender]
) -> Proposal | None:
    """The correction that puts an event where it was meant to be, if a correction can."""
    with suppress(Refusal):
        if meant.hand:
            return _in_its_hand(book, meant, mender)
        match meant.entries, [entry for event in rivals for entry in event.entries]:
            case [Pays() as mine], [Pays() as theirs]:
                return _replace_payment(book, theirs, mine).checked()
    return None


def _in_its_hand(book: Book, meant: Event, mender: type[Mender]) -> Proposal:
    known, hand = meant.before.book, meant.after.book.table.latest_hand()
    count = len(known.steps)
    is_as_known = book.lines_from(0)[:count] == known.lines_from(0)
    if hand.number > len(book.table.hands) and is_as_known:
        # The hand has not begun here, so it goes in before whatever followed, such as a leave.
        items = items_of(book)
        items[count:count] = [RevisionItem(line) for line in meant.after.book.lines_from(count)]
        return propose(book, Scope.INSERTED, hand.number, items).checked()
    old, (first, *more) = OldHand(book, hand.number), meant.entries
    if isinstance(first, Result) and not more and {*old.hand.players} != {*hand.players}:
        return change_players(old, hand.players, first).checked()
    agreed = len(OldHand(known, hand.number).steps) if len(known.table.hands) == hand.number else 0
    return put_in_hand(mender(old), meant.entries, agreed)


def without_event(book: Book, event: Event) -> Proposal | None:
    """The correction that removes an old event's entries, or the whole hand that they finished."""
    with suppress(Refusal):
        if event.hand:
            old = OldHand(book, event.hand)
            draft = _without_entries(old.draft, event.entries)
            draft = Draft(draft.dealer, ()) if finished_by(event) else draft
            return correct_hand(old, draft).checked()
        match event.entries:
            case [Pays() as payment]:
                return _replace_payment(book, payment, None).checked()
    return None


def finished_by(event: Event) -> int | None:
    """The number of the hand that an event finished, if it finished one."""
    was, now = event.before.book.table.current_number, event.after.book.table.current_number
    return was if now > was else None


def join_hands(old: OldHand, begun: OldHand) -> Proposal:
    """Propose to move into a hand whatever it lacks of the next, which was begun by mistake."""
    extra = [e for e in begun.draft.without(Dealt).entries if e not in old.draft.entries]
    if not extra:
        return correct_hand(begun, Draft(begun.hand.dealer, ()))
    return correct_hand(old, _overrule(old.draft, extra), withdraw=begun.steps).checked()


def _overrule(draft: Draft, entries: Sequence[Entry], agreed: int = 0) -> Draft:
    """The draft with each entry in the place of the first that it contradicts, or else added.

    The draft's first `agreed` entries are not in dispute, so none of them is replaced.
    """
    for entry in entries:
        disputed = list(enumerate(draft.entries))[agreed:]
        if (
            index := next((i for i, old in disputed if _contradicts(entry, old)), None)
        ) is not None:
            draft = draft.remove(index)
        else:
            results = (i for i, old in disputed if isinstance(old, Result) and entry.begins_hand)
            index = next(results, len(draft.entries))
        draft = draft.insert(index, entry)
        agreed = index + 1 if entry.takes_turn else agreed
    return draft


def _contradicts(entry: Entry, other: Entry) -> bool:
    """Whether two entries of one hand are different accounts of the same thing."""
    if isinstance(entry, Result):
        return isinstance(other, Result)
    if entry.takes_turn:
        return other.takes_turn
    if isinstance(entry, Ruling):
        return isinstance(other, Ruling) and other.player == entry.player
    if entry.filled.get("card") != other.filled.get("card"):
        return False
    if entry.begins_hand:
        return other.begins_hand and "card" in other.filled
    return (entry.kind, [*entry.players()]) == (other.kind, [*other.players()])


def _without_entries(draft: Draft, entries: Sequence[Entry]) -> Draft:
    for entry in entries:
        if not (places := [index for index, other in enumerate(draft.entries) if other == entry]):
            raise Impossible(_GONE, code="no-hand")
        draft = draft.remove(places[-1])
    return draft


def _replace_payment(book: Book, old: Pays, new: Pays | None) -> Proposal:
    """Propose to replace the last payment equal to `old`, or with None to remove it."""
    items = items_of(book)
    if not (places := [index for index, item in enumerate(items) if item.line.entry == old]):
        raise Impossible(_GONE, code="no-payment")
    replaced = items.pop(places[-1])
    if new:
        items.insert(places[-1], replaced._replace(line=Line(new), origin=None))
    return propose(book, Scope.ENTRY, None, items)
