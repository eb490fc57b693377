"""The topic of a Queen Nazareen hand's result: who went out, and the cards that are left."""

from collections.abc import Iterator, Mapping

from companion.english.games.nazareen.phrases import OwnKind, with_specials
from companion.english.topics.scene import Guess, PartialResult, Scene, Support, Unclear, topic
from companion.english.topics.shares import SHARE_KINDS, Allocation, Mention, allocations, holders
from companion.english.words.terms import Kind, SentenceReading
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Player
from companion.scoring.games.nazareen import entries
from companion.scoring.games.nazareen.hand import NazareenHand
from companion.scoring.games.nazareen.options import CARDS_EACH
from companion.scoring.table.entry import ResultRow


@topic(*SHARE_KINDS, OwnKind.CLAIM, Kind.PLAY, Kind.LEAD, Kind.DUMP)
def result(reading: SentenceReading, scene: Scene) -> Iterator[Guess]:
    """A hand's result: `Ann's out. Will has three left`, `Queen for Hugh, Knocker for Jo`."""
    named = with_specials(reading)
    if not (named and named.has(Kind.NUMBER, OwnKind.OUT, OwnKind.HELD, Kind.CARD)):
        return
    if named.has(Kind.REST) or {*named.values(Kind.UNIT)} - {"cards", "points"}:
        return
    if named.has(OwnKind.CLAIM) and not named.has(Kind.CARD):
        return
    hand = NazareenHand.narrow(scene.table.current_hand())
    is_only_cards = not (named.has(Kind.NUMBER, OwnKind.OUT) or scene.correcting)
    if is_only_cards and (hand.followed or len(named.players) < 2):
        return
    if is_only_cards and not named.has(Kind.PLAY, Kind.LEAD, Kind.DUMP, Kind.TO, OwnKind.CLAIM):
        scene.ask("Were both played?", "Say which cards were played.", {"Yes": True})
    for allocation in allocations(named, scene):
        try:
            yield _guess(allocation, named, hand, scene)
        except Refusal as refusal:
            yield Guess(refusal, allocation.doubt)


def _guess(
    allocation: Allocation, reading: SentenceReading, hand: NazareenHand, scene: Scene
) -> Guess:
    missed = holders(allocation.shares, OwnKind.MISS)
    if {*missed} - {*holders(allocation.shares, Kind.CARD)}:
        raise Unclear("Say who forgot to claim for which card.")
    specials = [
        (entries.Misses if player in missed else entries.Collects)(player, term.value)
        for player, items in allocation.shares.items()
        for term, _, _ in items
        if term.kind is Kind.CARD and hand.evidence.played_by(term.value) != player
    ]
    counts = {p: _cards_left(items, p, scene) for p, items in allocation.shares.items()}
    said = {player: count for player, count in counts.items() if count is not None}
    if not (said or scene.correcting):
        return Guess(specials, allocation.doubt)
    part = None if specials else PartialResult(said, {})
    left = _with_blanks(said, allocation, part, scene)
    is_stated = left == said and (
        not reading.has(Kind.OTHERS) or len(reading.players) == len(hand.players)
    )
    tally = entries.Tally(tuple(ResultRow(player, left[player]) for player in hand.players))
    support = Support.STATED if is_stated else Support.WHOLE
    return Guess([*specials, tally], allocation.doubt, min(support, allocation.most_support))


def _cards_left(items: list[Mention], player: Player, scene: Scene) -> int | None:
    """How many cards a player's share says that they have left, or None if it does not say."""
    counts = {term.value or 0 for term, _, _ in items if term.is_a(Kind.NUMBER, OwnKind.OUT)}
    if counts == {0} and any(term.kind is OwnKind.HELD for term, _, _ in items):
        raise Unclear(f"{scene.named([player])} cannot be out and still hold a card.")
    if len(counts) > 1:
        return _ask_how_many(player, sorted(counts), None, scene)
    return next(iter(counts), None)


def _with_blanks(
    said: Mapping[Player, int], allocation: Allocation, part: PartialResult | None, scene: Scene
) -> dict[Player, int]:
    """Each player's cards left. One who has no number went out, or has what was recorded."""
    players, left = scene.table.current_hand().players, dict(said)
    if scene.correcting:
        recorded = NazareenHand.narrow(scene.correcting).cards_left
        has_winner = 0 in said.values()
        left = {p: n for p, n in recorded.items() if n or not has_winner} | left
    blanks = [player for player in players if player not in left]
    if not blanks and all(left.values()) and scene.correcting:
        return left | {scene.who("went out", [p for p in players if p not in said]): 0}
    if len(blanks) > 1:
        raise Unclear(f"Say how many cards {scene.named(blanks)} have left.", part)
    for player in blanks:
        is_named = player in (*allocation.given_nothing, *holders(allocation.shares, OwnKind.HELD))
        is_out = all(left.values()) and not is_named
        left[player] = (
            0
            if is_out
            else _ask_how_many(player, list(range(0 in left.values(), CARDS_EACH + 1)), part, scene)
        )
    return left


def _ask_how_many(
    player: Player, counts: list[int], part: PartialResult | None, scene: Scene
) -> int:
    name, answers = scene.named([player]), {str(count): count for count in counts}
    advice = f"Say how many cards {name} has left."
    return scene.ask(f"How many cards has {name} left?", advice, answers, part)
