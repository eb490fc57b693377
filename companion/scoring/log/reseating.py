"""Corrections of seats: who played a hand, the order of the seats, and an unwanted name."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from companion.scoring.basics.errors import Impossible
from companion.scoring.basics.names import Player
from companion.scoring.entries.common import Deals
from companion.scoring.entries.seats import SEAT_ENTRIES, Leaves, Returns
from companion.scoring.log.actions import Scope
from companion.scoring.log.book import Book, Line
from companion.scoring.log.corrections import Proposal, correct_hand
from companion.scoring.log.drafts import Draft, OldHand
from companion.scoring.log.revision import Revision, RevisionItem, items_of
from companion.scoring.table.entry import Entry, Play
from companion.scoring.table.seating import left_of


def change_players(old: OldHand, players: Collection[Player], result: Entry | None) -> Proposal:
    """Propose to change who was dealt into one hand. `result` replaces the hand's result."""
    ring = old.book.table.seating.ring
    gone = [player for player in old.hand.players if player not in players]
    come = [player for player in ring if player in players and player not in old.hand.players]
    proposal = correct_hand(old, _draft_without(old, gone, result))
    items = list(proposal.revision.items)
    start = next((i for i, item in enumerate(items) if item.drafted), None)
    if start is None:  # Every entry of the hand was about a player who is now taken out.
        return proposal
    # If there is room, newcomers sit down before others leave, who may be their neighbours.
    has_room = len(old.hand.players) + len(come) in old.book.game.seats
    seated, arrivals = {*old.hand.players} - (set() if has_room else {*gone}), list[Entry]()
    for player in come:
        arrivals.append(Returns(player, _neighbour(player, ring, seated)))
        seated.add(player)
    sitting_down = [*arrivals, *map(Leaves, gone)] if has_room else [*map(Leaves, gone), *arrivals]
    undoing: list[Entry] = [*map(Leaves, come), *map(Returns, gone)]
    later = _seat_as_before(undoing, items[start + 1 :], ring if has_room else ())
    revised = [*items[:start], *_new_items(sitting_down), items[start], *later]
    return replace(proposal, revision=replace(proposal.revision, items=revised))


def reorder_seats(book: Book, order: Sequence[Player]) -> Proposal:
    """Propose to seat the same players in another order, from the first hand on.

    Each result stays with the player that it names. Cards were recorded in the order of play, so
    they move to whoever really sat in that seat. So does each deal that simply passed to the left.
    """
    if sorted(order) != list(range(len(book.names))):
        raise Impossible("Put each player in one seat.", code="named-twice")
    items, dealers = [], dict[int, Player]()
    for item in items_of(book):
        assert item.origin
        (entry, dealer), (step, before, _) = item.line, item.origin
        if isinstance(entry, Play) and not step.fault:
            hand = step.table.latest_hand()
            if hand.implies_player(hand.evidence.recorded[-len(entry.cards)]):
                entry = replace(entry, player=None)
        if dealer is not None:
            last, number = before.hands.last, len(before.hands) + 1
            if last and dealer == left_of(last.dealer, last.players):
                dealer = left_of(dealers[last.number], tuple(order))
            dealers[number] = dealer
        items.append(item._replace(line=Line(entry, dealer)))
    if not book.table.hands and book.table.seating.named_dealer is None and order[0]:
        items += _new_items([Deals(0)])  # The first dealer stays the same.
    return Proposal(Scope.SEATS, None, Revision(book, tuple(order), items), book)


def never_played(book: Book) -> list[Player]:
    """The players who were not dealt into any hand, apart from voided hands."""
    played = {player for hand in book.table.hands for player in hand.players}
    return [player for player in book.table.seating.ring if player not in played]


def remove_name(book: Book, player: Player) -> Proposal:
    """Propose to remove a player from the book, with any voided hand that they were dealt into."""
    name = book.names[player]
    if player not in never_played(book):
        raise Impossible(f"{name} has played, so the name must stay.", code="name-in-use")
    items = []
    for item in items_of(book):
        assert item.origin
        entry, step = item.line.entry, item.origin.step
        if item.origin.is_voided and _was_dealt_in(item, player):
            continue
        if isinstance(entry, Returns | Leaves | Deals) and entry.player == player:
            continue
        if isinstance(entry, Returns) and entry.after == player:
            others = {*item.origin.before.seating.seated} - {player}
            after = _neighbour(entry.player, step.table.seating.ring, others)
            item = item.with_entry(replace(entry, after=after))
        elif player in entry.players():
            raise Impossible(
                f"{name} is named in this game, perhaps in a payment. Take that back first.",
                code="name-in-use",
            )
        items.append(item)
    first = [other for other in range(len(book.header.names)) if other != player]
    if len(first) < book.game.seats[0]:
        first = _with_first_newcomer(book, first, items)
    return Proposal(Scope.NAME, None, Revision(book, tuple(first), items), book)


def _was_dealt_in(item: RevisionItem, player: Player) -> bool:
    """Whether a player was dealt into the item's hand, or is named in the item."""
    assert item.origin
    step, before, _ = item.origin
    hands = (table.hands.last for table in (step.table, before))
    hand = next(hand for hand in hands if hand and hand.serial == step.serial)
    return player in hand.players or player in item.line.entry.players()


def _with_first_newcomer(
    book: Book, first: list[Player], items: list[RevisionItem]
) -> list[Player]:
    """Add the first newcomer to the header's players, and delete their arrival from `items`."""
    for index, (line, origin, _) in enumerate(items):
        if origin and isinstance(line.entry, Returns) and line.entry.player not in first:
            del items[index]
            return [p for p in origin.step.table.seating.ring if p in (*first, line.entry.player)]
    raise Impossible(
        f"{book.game.title} is for {book.game.seats_in_words}. Rename the player instead.",
        code="player-count",
    )


def _draft_without(old: OldHand, gone: list[Player], result: Entry | None) -> Draft:
    """The hand's draft without the players in `gone`. Refuses if any is named as playing a card."""
    for play in old.hand.evidence.recorded:
        if play.player in gone and not old.hand.implies_player(play):
            raise Impossible(
                f"{old.book.names[play.player]} played {play.card} in hand {old.hand.number}."
                " Correct that card first.",
                code="not-in-hand",
            )
    draft = old.card_by_card_draft.with_result(result) if result else old.card_by_card_draft
    dealer = draft.dealer
    for _ in gone:
        dealer = left_of(dealer, old.hand.players) if dealer in gone else dealer
    return Draft(dealer, tuple(e for e in draft.entries if {*gone}.isdisjoint(e.players())))


def _seat_as_before(
    undoing: list[Entry], later: list[RevisionItem], ring: Sequence[Player]
) -> list[RevisionItem]:
    """The `later` items, preceded by the entries in `undoing`, which restore the seats.

    An undoing entry and the table's own next seat change cancel out if they are opposites and the
    seats then agree with `ring`. A later arrival is given an explicit neighbour, because an added
    arrival changes which seat is the last.
    """
    items, is_next = [], True
    for item in later:
        entry = item.line.entry
        if isinstance(entry, Returns | Leaves) and item.origin and not item.origin.step.fault:
            opposite = (Leaves if isinstance(entry, Returns) else Returns)(entry.player)
            seats = item.origin.step.table.seating
            agrees = [player for player in ring if player in seats.seated] == list(seats.seated)
            if is_next and agrees and opposite in undoing:
                undoing.remove(opposite)
                continue
            if isinstance(entry, Returns) and entry.after is None:
                after = _neighbour(entry.player, seats.ring, seats.seated)
                item = item.with_entry(replace(entry, after=after))
        is_next = is_next and item.line.dealer is None and not isinstance(entry, SEAT_ENTRIES)
        items.append(item)
    return [*_new_items(undoing), *items]


def _neighbour(player: Player, ring: Sequence[Player], among: Collection[Player]) -> Player | None:
    """The nearest player to the right of `player` who is in `among`."""
    place = ring.index(player)
    return next((p for p in reversed([*ring[place + 1 :], *ring[:place]]) if p in among), None)


def _new_items(entries: Sequence[Entry]) -> list[RevisionItem]:
    return [RevisionItem(Line(entry)) for entry in entries]
