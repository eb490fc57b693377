"""Corrections that replace, remove or insert one hand, and their effect on later hands."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.options import Options
from companion.scoring.entries.common import Dealt, Ruling, Void
from companion.scoring.entries.seats import SEAT_ENTRIES
from companion.scoring.log.actions import Correct, Scope
from companion.scoring.log.book import Book, Line, Step
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.next_deal import with_next_deal
from companion.scoring.log.refunds import with_refunds
from companion.scoring.log.revision import (
    EarlyEnding,
    Origin,
    Revised,
    Revision,
    RevisionItem,
    items_of,
)
from companion.scoring.notation.writer import write_entry
from companion.scoring.table.entry import Entry, Play
from companion.scoring.table.hand import Hand


@dataclass(frozen=True)
class Correction:
    """The effect of a correction, to be shown before it is saved."""

    action: Correct
    before: Book
    after: Book
    dropped: tuple[Hand, ...]
    """The later hands that the table chose to drop."""
    raised_to: Options
    """The limits that had to be raised earlier, so that the later hands stay valid."""
    struck: tuple[Step, ...]
    """The entries outside any hand that are removed because they are no longer possible."""

    @property
    def taken_out(self) -> list[Entry]:
        """The entries that the book no longer has. A card that only moves does not count."""
        replaced = self.before.lines_from(0)[self.action.start : self.action.stop]
        kept = [line.entry for line in self.action.lines]
        played = {card for entry in kept if isinstance(entry, Play) for card in entry.cards}
        gone = (line.entry for line in replaced if line.entry not in kept)
        return [e for e in gone if not (isinstance(e, Play) and played.issuperset(e.cards))]


@dataclass(frozen=True)
class Proposal:
    """A correction that may still need the players' answers. It is checked only when used."""

    scope: Scope
    number: int | None
    """The number of the hand that is corrected, or None if the correction is not of a hand."""
    revision: Revision
    before: Book
    keep_rulings: bool | None = None
    """The players' answer on whether to keep `rulings_in_doubt`. None until they are asked."""
    keep_later: bool | None = None
    """Their answer on whether to keep the hands after an early `ending`. None until asked."""
    next_deal: tuple[Entry, ...] = ()
    """The dealer and the pass that they have named, if `moves_next_deal`."""

    @cached_property
    def rulings_in_doubt(self) -> tuple[Step, ...]:
        """The fines and forfeits for fouls that the correction removes."""
        origins = (item.origin for item in self.revision.items if item.origin)
        rulings = [o for o in origins if o.hand and isinstance(o.step.line.entry, Ruling)]
        return tuple(origin.step for origin in rulings if self._loses_its_foul(origin))

    @property
    def ending(self) -> EarlyEnding | None:
        """The early end of the match that the correction causes, if the players must decide."""
        return self._make(keep_later=True).ending

    @property
    def is_plain(self) -> bool:
        """Whether this reopens no hand, and changes no foul, limit or later entry."""
        if self.rulings_in_doubt or self.ending:
            return False
        revised = self._with_all_kept
        if self.scope is Scope.HAND:
            was = OldHand(self.before, self.number or 0).hand
            now = OldHand(revised.book, self.number or 0).hand
            has_same_fouls = [f.key for f in was.fouls] == [f.key for f in now.fouls]
            if (was.finished and not now.finished) or not has_same_fouls:
                return False
        return not (revised.struck or revised.raised_to)

    @property
    def moves_next_deal(self) -> bool:
        """Whether a hand is removed or put in before others, while the match goes on."""
        last = len(self.before.table.hands) - (self.scope is Scope.REMOVED)
        is_before_others = (
            self.scope in (Scope.REMOVED, Scope.INSERTED) and (self.number or 0) <= last
        )
        return is_before_others and self._make(self.keep_later is not False).book.table.can_play

    def correction(self) -> Correction:
        """Work out the correction. Raises ValueError if a needed answer is missing."""
        if (self.keep_rulings is None and self.rulings_in_doubt) or (
            self.keep_later is None and self.ending
        ):
            raise ValueError("The table has not been asked.")
        return self._correction(self._make(self.keep_later is not False), bool(self.keep_later))

    def outline(self) -> Correction:
        """The correction if all rulings and later hands were kept. Raises a Refusal if it fails."""
        return self._correction(self._with_all_kept, keep_later=True)

    def checked(self) -> "Proposal":
        """This proposal, if it has an `outline`. Raises a Refusal otherwise."""
        self.outline()
        return self

    @cached_property
    def _with_all_kept(self) -> Revised:
        return self.revision.make(keep_later=True)

    def _make(self, keep_later: bool) -> Revised:
        gone = self.rulings_in_doubt if self.keep_rulings is False else ()
        if keep_later and not gone:
            return self._with_all_kept
        items = [i for i in self.revision.items if not (i.origin and i.origin.step in gone)]
        return replace(self.revision, items=items).make(keep_later)

    def _correction(self, revised: Revised, keep_later: bool) -> Correction:
        kept = keep_later and revised.ending and revised.ending.needed
        dropped = revised.ending.later if revised.ending and not kept else ()
        if dropped and keep_later:
            raise Impossible("No game is long enough for the later hands.", code="match-over")
        after = with_refunds(self.before, with_next_deal(revised.book, self.next_deal))
        after.check_limits()
        action = Correct.between(self.before, after, self.scope, self.number)
        return Correction(action, self.before, after, dropped, revised.raised_to, revised.struck)

    def _loses_its_foul(self, origin: Origin) -> bool:
        """Whether the correction removes all of a ruling's fouls, and adds no foul instead."""
        ruling, hand = origin.step.line.entry, origin.hand
        assert isinstance(ruling, Ruling)
        assert hand
        # A ruling may have been made before the card that proved its foul was seen.
        if not (earned := ruling.fouls_in(origin.before.latest_hand()) or ruling.fouls_in(hand)):
            return False
        after = self._with_all_kept.book
        now = after.table.hands.first(self.scope.renumber(self.number, hand.number)).last
        name = self.revision.old.names[ruling.player]
        left = [f for f in now.fouls if after.names[f.player] == name] if now else []
        had = [foul for foul in hand.fouls if foul.player == ruling.player]
        stays = {(f.rule, f.card) for f in left} & {(f.rule, f.card) for f in earned}
        return not stays and len(left) < len(had)


def correct_hand(old: OldHand, draft: Draft, withdraw: Iterable[Step] = ()) -> Proposal:
    """Propose to replace a hand with a draft, or to remove the hand if the draft is empty.

    `withdraw` lists later steps to remove as well, because the correction makes them pointless.
    """
    items, gone = items_of(old.book), tuple(withdraw)
    own = [item for item in items if item.origin and item.origin.hand is old.hand]
    later = [
        item
        for item in items[old.start :]
        if item.origin and item.origin.hand is not old.hand and item.origin.step not in gone
    ]
    if not draft.entries:
        return propose(old.book, Scope.REMOVED, old.hand.number, [*items[: old.start], *later])
    old.hand.require_player(draft.dealer, old.book.names)
    first, *rest = _draft_items(old.book, draft, own)
    seat_changes = _seat_changes(old, draft, later)
    later = [item for item in later if not any(item is moved for moved in seat_changes)]
    revised = [*items[: old.start], first, *seat_changes, *rest, *later]
    return propose(old.book, Scope.HAND, old.hand.number, revised)


def insert_hand(following: OldHand, draft: Draft) -> Proposal:
    """Propose to insert a forgotten hand before `following`, whose number it takes."""
    book, start = following.book, following.start
    hand_before(following).require_player(draft.dealer, book.names)
    if not draft.entries:
        raise Impossible("A hand needs its cards or its result. Give them.", code="not-one-hand")
    items = items_of(book)
    revised = [*items[:start], *_draft_items(book, draft, ()), *items[start:]]
    return propose(book, Scope.INSERTED, following.hand.number, revised)


def hand_before(following: OldHand) -> Hand:
    """An empty hand, as it would have been dealt just before `following`."""
    return following.book.rewind(following.start).table.current_hand()


def propose(book: Book, scope: Scope, number: int | None, items: list[RevisionItem]) -> Proposal:
    """Propose to replace a book's lines with these items."""
    same_players = tuple(range(len(book.header.names)))
    return Proposal(scope, number, Revision(book, same_players, items), book)


def _draft_items(book: Book, draft: Draft, own: Sequence[RevisionItem]) -> list[RevisionItem]:
    """A draft's entries as revision items. An entry that is also in `own` keeps its origin."""
    for entry in draft.entries:
        if not entry.about_hand or isinstance(entry, Void):
            raise Impossible(
                "A correction holds only what happened in its hand. Enter"
                f" “{write_entry(entry, book.game, book.names)}” on its own.",
                code="not-one-hand",
            )
    entries = draft.without(Dealt).entries
    if not (entries and entries[0].begins_hand):
        entries = (Dealt(), *entries)
    origins = defaultdict[Entry, list[Origin | None]](list)
    for item in reversed(own):
        origins[item.line.entry].append(item.origin)
    lines = [Line(entries[0], draft.dealer), *map(Line, entries[1:])]
    return [RevisionItem(line, (origins[line.entry] or [None]).pop(), True) for line in lines]


def _seat_changes(old: OldHand, draft: Draft, later: list[RevisionItem]) -> list[RevisionItem]:
    """The seat changes made during a hand, if the draft names a player who joined during it."""
    known = len(old.steps[0].table.names)
    if all(player < known for entry in draft.entries for player in entry.players()):
        return []
    during = later[: old.stop - old.start - len(old.steps)]
    return [item for item in during if isinstance(item.line.entry, SEAT_ENTRIES)]
