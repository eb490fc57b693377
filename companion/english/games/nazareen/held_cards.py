"""Tells a special card that was played from one that was only held, or hoped for."""

from collections.abc import Sequence

from companion.english.games.nazareen.phrases import BY_RANK, OwnKind
from companion.english.topics.scene import Scene
from companion.english.words.terms import ASIDE, PAUSE, PEOPLE, Kind, Role, SentenceReading, Term
from companion.scoring.games.nazareen.options import CARDS_EACH, SPECIAL_COINS

_PLAYED = (Kind.PLAY, Kind.LEAD, Kind.DUMP, Kind.PAY, OwnKind.CLAIM, OwnKind.MISS)
_BESIDES = (Kind.MORE, OwnKind.BESIDES)
_UNPLAYED = (Kind.HOLD, Kind.SHOW, OwnKind.STOP, Role.DENIAL)


def restate(reading: SentenceReading, scene: Scene) -> SentenceReading:
    """The reading with only the special cards that were played. Asks if it does not say."""
    reading = reading.with_ranks_as(BY_RANK)
    if not (reading.has(Kind.NUMBER, OwnKind.OUT) or scene.correcting):
        return reading
    parts = _parts(reading)
    for at, part in enumerate(parts):
        if not SPECIAL_COINS.keys() & {*part.values(Kind.CARD)}:
            continue
        start = next((i for i in reversed(range(at)) if parts[i].has(*PEOPLE)), 0)
        before, sequel = SentenceReading.joined(parts[start:at]), _sequel(part, parts[at + 1 :])
        others = _count_beside(part, parts[at + 1 :])
        is_played = _says_played(before, part, SentenceReading.joined(sequel))
        if is_played is None and not (others and others.has(*_BESIDES) and not part.has(*_PLAYED)):
            is_played = _ask_if_played(part, scene)
        if is_played:
            if before and before[-1].ends_sentence and not part.players:
                parts[at] = SentenceReading((Term(Kind.PLAYER, scene.who("played it")), *part))
            continue
        # In `Ben has two plus the queen`, the count may leave out the queen.
        doubts = [before[-1]._replace(kind=Kind.HEDGE)] if _is_added(before, part) else []
        parts[at] = SentenceReading((*_as_held(part, others, scene), *doubts, PAUSE))
        if others:
            parts[at + 1] = others.without(Kind.NUMBER, *_BESIDES)
        parts[at + 1 : at + 1 + len(sequel)] = map(_as_aside, sequel)
    return SentenceReading.joined(map(_with_cards_left, parts))


def _parts(reading: SentenceReading) -> list[SentenceReading]:
    """The reading cut at each pause and `and`, except within `the queen and the jack`."""
    parts = list[SentenceReading]()
    for part in reading.clauses(Kind.AND, Kind.BEFORE):
        if parts and parts[-1].has(Kind.CARD) and part[0].said == "plus":  # `the queen, plus two`
            parts[-1] = SentenceReading((*parts[-1][:-1], *part))
            continue
        ending = [term.kind for term in parts[-1][-2:]] if parts else []
        is_list = ending == [Kind.CARD, Kind.AND] and part[0].kind is Kind.CARD
        is_list &= not part.has(Kind.PLAYER, *_PLAYED)
        parts.append(SentenceReading((*parts.pop(), *part)) if is_list else part)
    return parts


def _count_beside(
    part: SentenceReading, later: Sequence[SentenceReading]
) -> SentenceReading | None:
    """The next part, if it counts the cards beside this one's: `the queen and two others`."""
    is_count = later and later[0][0].kind is Kind.NUMBER and not later[0].players
    return later[0] if is_count and part[-1].kind is Kind.AND else None


def _is_added(before: SentenceReading, part: SentenceReading) -> bool:
    """Whether a part's card is said as if it came on top of the number before it."""
    ending = [term.kind for term in before.without(Kind.UNIT)[-2:]]
    if ending != [Kind.NUMBER, Kind.AND] or part.has(Kind.PLAYER, Kind.GET, Role.DENIAL):
        return False
    is_bare = part[0].kind is Kind.CARD or part[0].said == "unplayed"
    return is_bare and before[-1].said.lower() not in ("with", "w")


def _sequel(part: SentenceReading, later: Sequence[SentenceReading]) -> list[SentenceReading]:
    """The parts that go on about a card, as in `had the queen, but never played it`."""
    sequel = list[SentenceReading]()
    for following in later:
        if (sequel or [part])[-1][-1].ends_sentence and not following.has(*_PLAYED):
            break
        is_out = following.has(OwnKind.OUT) and not following.has(Role.DENIAL)
        is_another = {*following.players} - {*part.players}
        if is_out or is_another or following.has(Kind.NUMBER, Kind.CARD, Kind.OTHERS):
            break
        sequel.append(following)
    return sequel


def _says_played(
    before: SentenceReading, part: SentenceReading, after: SentenceReading
) -> bool | None:
    """Whether a part says that its card was played, or None if it does not say.

    `before` goes back to the last player named, and `after` is what goes on about the same card.
    """
    link = before[-1].said.lower() if before else ""
    is_last_card = part.has(OwnKind.OUT) or (
        link == "with" and before.kind_at(len(before) - 2) is OwnKind.OUT
    )
    is_awarded = part.has(Kind.TO) and not part.without(
        Kind.CARD, Kind.TO, Kind.PLAYER, Kind.AND, Kind.PAUSE
    )
    is_played_later = after.has(*_PLAYED) and not after.has(*_UNPLAYED)
    if part.has(*_UNPLAYED):
        # The `nobody` of `nobody saw Ann play the queen` is not about the playing.
        verb = SentenceReading(part.split_at(Kind.CARD)[0][::-1]).split_at(Kind.PLAYER)[0]
        is_denied = SentenceReading((*verb, *part.split_at(Kind.CARD)[1])).has(
            Role.DENIAL, OwnKind.STOP
        )
        is_denied |= part.has(Kind.SUPPOSE)
        is_winners = before.has(OwnKind.OUT) and not part.players  # `and it was the queen`
        is_in_doubt = (part.has(*_PLAYED) or is_winners) and not is_denied
        return None if is_played_later or is_in_doubt else False
    if part.has(*_PLAYED) or is_last_card or is_awarded:
        is_taken_back = after.has(*_UNPLAYED) and not after.has(Kind.UNKNOWN, Kind.PLAYER)
        return None if link == "before" or is_taken_back else True
    if after.has(*_UNPLAYED):
        return False if after.has(*_PLAYED) or not part.has(Kind.UNKNOWN) else None
    return True if is_played_later and not after.has(Kind.UNKNOWN, Kind.UNPAID) else None


def _ask_if_played(part: SentenceReading, scene: Scene) -> bool:
    card = next(card for card in part.values(Kind.CARD) if card in SPECIAL_COINS)
    answers = {f"{card} was played": True, f"{card} was not played": False}
    return scene.ask(f"Was {card} played?", f"Say whether {card} was played.", answers)


def _as_held(
    part: SentenceReading, others: SentenceReading | None, scene: Scene
) -> SentenceReading:
    """A part about unplayed cards, with only what it says of how many cards are left.

    `others` is the next part, if it counts the cards beside them: `the queen and two others`.
    """
    count, is_denied = len(part.only(Kind.CARD)), part.has(Role.DENIAL, OwnKind.STOP)
    plain = part.without(Kind.CARD, Kind.SUIT, *_UNPLAYED, *_PLAYED)
    if others and others.has(*_BESIDES):
        count += others[0].value
    elif others:
        answers = {str(n): n for n in (others[0].value, count + others[0].value)}
        advice = "Say how many cards each player has left."
        count = scene.ask("How many cards is that in all?", advice, answers)
    elif part.has(Kind.NUMBER) and not is_denied:
        return plain
    elif is_denied:
        return part if part.has(Kind.NUMBER) and part.players else _as_aside(plain)
    is_all = others or (part.has(Kind.JUST) and not part.split_at(Kind.JUST)[1].has(*_UNPLAYED))
    held = (Term(Kind.NUMBER, count), Term(Kind.UNIT, "cards")) if is_all else (Term(OwnKind.HELD),)
    talk = _as_aside(plain.without(Kind.PLAYER, OwnKind.OUT))
    return SentenceReading((*plain.only(Kind.PLAYER, OwnKind.OUT), *held, *talk))


def _as_aside(part: SentenceReading) -> SentenceReading:
    """A part about an unplayed card, with only its names and the words that are not understood."""
    kept = part.only(Kind.PLAYER, Kind.UNKNOWN, Kind.CORRECTION)
    return SentenceReading((PAUSE, *kept, ASIDE, PAUSE))


def _with_cards_left(part: SentenceReading) -> SentenceReading:
    """Read `Ben only played one card` as `Ben four`."""
    before, after = part.split_at(Kind.PLAY, Kind.DUMP)
    count, *rest = after.without(Kind.JUST) or [PAUSE]
    has_subject = before.players and not (after.has(*PEOPLE) or part.has(OwnKind.OUT))
    if not (has_subject and count.kind is Kind.NUMBER and count.value <= CARDS_EACH):
        return part  # As in `put down two for Ben`.
    return SentenceReading((*before, count._replace(value=CARDS_EACH - count.value), *rest))
