"""Corrections that put one phone's entries in the place of another's, or take old entries back."""

from collections.abc import Sequence

from companion.scoring.basics.errors import Impossible
from companion.scoring.entries.common import Dealt, Ruling
from companion.scoring.entries.payments import Pays
from companion.scoring.log.actions import Scope
from companion.scoring.log.book import Book, Line
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.revision import Revision, items_of
from companion.scoring.table.entry import Entry, Result

_GONE = "That has been changed since. Look under History."


def overrule(draft: Draft, entries: Sequence[Entry], agreed: int = 0) -> Draft:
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


def take_out_of_hand(old: OldHand, entries: Sequence[Entry]) -> Proposal:
    """Propose to remove these entries from a hand. Raises a Refusal if it no longer has them."""
    draft = old.draft
    for entry in entries:
        places = [index for index, other in enumerate(draft.entries) if other == entry]
        if not places and not isinstance(entry, Dealt):
            raise Impossible(_GONE, code="no-hand")
        draft = draft.remove(places[-1]) if places else draft
    return correct_hand(old, draft)


def replace_payment(book: Book, old: Pays, new: Pays | None) -> Proposal:
    """Propose to replace the last payment equal to `old`, or with None to remove it."""
    items = items_of(book)
    if not (places := [index for index, item in enumerate(items) if item.line.entry == old]):
        raise Impossible(_GONE, code="no-payment")
    replaced = items.pop(places[-1])
    if new:
        items.insert(places[-1], replaced._replace(line=Line(new), origin=None))
    players = tuple(range(len(book.header.names)))
    return Proposal(Scope.ENTRY, None, Revision(book, players, items), book)
