"""Applies what a sentence takes back within itself: `five, no wait, six`, or `six, not five`."""

from companion.english.words.phrases import Sign
from companion.english.words.terms import PAUSE, BaseKind, Kind, Role, SentenceReading, Term
from companion.scoring.basics.cards import DECK, HEARTS

SLIP = Term(Kind.CORRECTION, Sign.SLIGHT)
"""Shows that something was taken back, which may have been in a recorded hand."""
_CORRECTABLE = (Kind.PLAYER, Kind.NUMBER, Kind.CARD, Kind.RANK, Kind.SUIT, Role.FINISH)
_SKIPPED = (Kind.UNKNOWN, Kind.GET, Kind.PLAY, Kind.JUST)
_VERBS = (Kind.PAY, Kind.GIVE, Kind.LEAD, Kind.CHALLENGE, Kind.FINE, Kind.SHOW, Kind.TO, Kind.FROM)
_CARD_PARTS: dict[BaseKind, str] = {Kind.SUIT: "suit", Kind.RANK: "rank", Kind.NUMBER: "rank"}


def with_self_corrections(reading: SentenceReading) -> SentenceReading:
    """The reading with each `sorry` applied, and `CORRECTION` terms for what they may point to."""
    terms = SentenceReading(_without_denied(list(reading)))
    signs = [SLIP] * (len(terms) < len(reading))
    while terms.has(Kind.SELF_CORRECTION):
        said, then = terms.split_at(Kind.SELF_CORRECTION)
        applied, sign = _apply(said, terms[len(said)], then)
        terms = SentenceReading(applied)
        signs.append(Term(Kind.CORRECTION, sign))
    # Words that were skipped on the way may have been part of the correction.
    skipped = [t._replace(kind=Kind.HEDGE) for t in reading.only(Kind.UNKNOWN) if t not in terms]
    signs = [sign for sign in signs if sign.value is not Sign.NONE]
    return SentenceReading((*terms, *signs, *[PAUSE] * bool(skipped), *skipped))


def _apply(said: SentenceReading, word: Term, then: SentenceReading) -> tuple[list[Term], Sign]:
    """The terms once a word such as `sorry` is dealt with, and what it shows of a correction."""
    last, second_last = said.kind_at(len(said) - 1), said.kind_at(len(said) - 2)
    following = then.kind_at(then.skip(0, Kind.PAUSE, Kind.SELF_CORRECTION))
    is_talk = following is Kind.UNKNOWN and word.value < Sign.SURE  # `hang on, the doorbell`
    sign = Sign.SLIGHT if is_talk else word.value
    denies_card = then.kind_at(0) is Kind.RANK and (
        last in (None, Kind.PAUSE) or second_last is Kind.NOT
    )
    if word.said.lower() == "no" and (then.kind_at(0) is Kind.UNKNOWN or denies_card):
        return [*said, Term(Kind.NOT, said=word.said), *then], Sign.NONE  # `no sign of the queen`
    if not said.without(Kind.HAND, Kind.UNDO).has(Role.FACT):
        is_new_name = Kind.PLAYER in (last, second_last) and following is Kind.PLAYER
        if is_new_name and (len(said) < 3 or then.kind_at(0) is Kind.PAUSE):  # `Ann, no, Ben`
            return _self_correct(list(said), list(then)), sign
        return [*said, Term(Kind.CORRECTION, sign, word.said), *then], Sign.NONE
    if then.has(*_CORRECTABLE) and not is_talk:
        return _self_correct(
            list(said), list(then)
        ), Sign.NONE if sign is Sign.LIKELY else Sign.SLIGHT
    return [*said, Term(Kind.HEDGE, said=word.said), *then], sign  # Nothing is put in its place.


def _without_denied(terms: list[Term]) -> list[Term]:
    """Drop a value that is denied, so that `six, not five` and `not five, six` become `six`."""
    for at, term in enumerate(terms[:-1]):
        if term.kind is Kind.NOT and (denied := terms[at + 1]).is_a(*_CORRECTABLE):
            before = [t for t in terms[:at] if t.is_a(*_CORRECTABLE)][-2:]
            after = [t for t in terms[at + 2 :] if t.is_a(*_CORRECTABLE)][:1]
            rest = terms[at + 2 :]
            if any(map(denied.means, before)) and after and after[0].kind is denied.kind:
                sorry = Term(Kind.SELF_CORRECTION, Sign.SLIGHT)
                return _without_denied([*terms[:at], sorry, *rest])
            if any(t.kind is denied.kind and not t.means(denied) for t in before + after):
                return _without_denied(terms[:at] + rest)
    return terms


def _self_correct(said: list[Term], then: list[Term]) -> list[Term]:
    """Apply `then`, the terms after a `sorry`, to the most recent similar terms in `said`."""
    while then and then[0].kind in (Kind.PAUSE, Kind.SELF_CORRECTION, Kind.UNKNOWN):
        then = then[1:]
    new = [term for term in then if term.kind not in _SKIPPED]
    old = [at for at, term in enumerate(said) if term.kind not in _SKIPPED]
    if new and new[0].kind in _VERBS and (verbs := [at for at in old if said[at].means(new[0])]):
        return said[: verbs[-1]] + then  # `paid Fiona, sorry, paid Moira`
    if not new or not new[0].is_a(*_CORRECTABLE):
        return said + then
    last = next((at for at in reversed(old) if said[at].is_a(*_CORRECTABLE)), None)
    if last is not None and said[last].kind is Kind.CARD and new[0].kind in _CARD_PARTS:
        card = said[last].value._replace(**{_CARD_PARTS[new[0].kind]: new[0].value})
        if card in DECK and (new[0].kind is not Kind.NUMBER or said[last].value.suit != HEARTS):
            return [*said[:last], Term(Kind.CARD, card), *then[then.index(new[0]) + 1 :]]
    if last is not None and new[0].kind is Kind.CARD and _broad_kind(said[last]) is Kind.NUMBER:
        return said[:last] + then  # `the ten, no, the jack of spades`
    return _overwrite(said, old, then, new)


def _overwrite(said: list[Term], old: list[int], then: list[Term], new: list[Term]) -> list[Term]:
    """Replace terms of `said` with the matching terms of the correction `then`.

    `old` holds the positions in `said` that may change. `new` is `then` without skipped words.
    """
    places = [n for n, at in enumerate(old) if _broad_kind(said[at]) is _broad_kind(new[0])]
    same = [n for n in places if said[old[n]].means(new[0]) and new[0].kind is Kind.PLAYER]
    if not places:
        return said + then
    place, count = (same or places)[-1], 0
    if (
        not same and len(new) > 2 and new[1].kind is Kind.TO and any(map(new[2].means, said))
    ):  # `six for Ann`
        named = [
            n
            for n in places
            if [said[at][:2] for at in old[n + 1 : n + 3]] == [t[:2] for t in new[1:3]]
        ]
        place = (named or [place])[-1]
    said = said.copy()
    for at, term in zip(old[place:], new, strict=False):
        if _broad_kind(said[at]) is not _broad_kind(term) or term.kind is Kind.PAUSE:
            break
        starts_a_share = count and new[count - 1].kind in (Kind.NUMBER, Kind.AND)
        if starts_a_share and term.kind is Kind.PLAYER and not said[at].means(term):
            break
        said[at], count = term, count + 1
    used = [at for at, term in enumerate(then) if term.kind not in _SKIPPED][count - 1] + 1
    while said and said[-1].kind is Kind.PAUSE and then[used:] and then[used].is_a(Role.FACT):
        said.pop()
    return said + then[used:]


def _broad_kind(term: Term) -> BaseKind:
    """The term's kind, except that a rank and going out both count as numbers."""
    return Kind.NUMBER if term.is_a(Kind.RANK, Role.FINISH) else term.kind
