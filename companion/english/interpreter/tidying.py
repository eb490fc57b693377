"""Cleans up a reading before the topics see it: pronouns, self-corrections and asides."""

from itertools import pairwise, takewhile

from companion.english.topics.scene import Scene, Unclear
from companion.english.words.lexicon import BUT, OLD_HAND
from companion.english.words.terms import SOMEONE, BaseKind, Kind, Role, SentenceReading, Term
from companion.scoring.basics.cards import DECK, HEARTS

_NOT_AN_ENTRY = "The app only keeps score here. What happened?"
_CORRECTABLE = (Kind.PLAYER, Kind.NUMBER, Kind.CARD, Kind.RANK, Kind.SUIT, Role.FINISH)
_THINGS = (Kind.NUMBER, Kind.CARD, Kind.RANK)
_SKIPPED = (Kind.UNKNOWN, Kind.GET, Kind.PLAY, Kind.JUST)
_NO_REPLACEMENT = {Kind.SELF_CORRECTION, Kind.UNKNOWN}
_VERBS = (Kind.PAY, Kind.GIVE, Kind.LEAD, Kind.CHALLENGE, Kind.FINE, Kind.SHOW, Kind.TO, Kind.FROM)
_CARD_PARTS: dict[BaseKind, str] = {Kind.SUIT: "suit", Kind.RANK: "rank", Kind.NUMBER: "rank"}


def tidy(reading: SentenceReading, scene: Scene) -> SentenceReading:
    """The reading with pronouns resolved, self-corrections applied and asides dropped.

    Raises `Unclear` if the sentence reports no event, as with a question or a denial.
    """
    if OLD_HAND in reading.values(Kind.VETO):
        raise Unclear("Is that a correction? Tap Edit on the last result, or open the score sheet.")
    if reading.has(Kind.VETO):
        raise Unclear(_NOT_AN_ENTRY)
    terms = _without_denied(list(_resolve_pronouns(reading, scene)))
    while (at := next((i for i, t in enumerate(terms) if t.kind is Kind.SELF_CORRECTION), -1)) >= 0:
        terms = _self_correct(terms[:at], terms[at + 1 :])
    kept: list[Term] = []
    clauses = _with_exceptions_last(SentenceReading(terms)).clauses()
    for before, clause in pairwise(clauses):
        is_left_out = before[-1] == BUT and clause[0].kind in _THINGS and clause[0].value
        if is_left_out and not clause.has(Kind.PLAYER, Kind.OTHERS):  # `all but two`
            raise Unclear("What does that leave? Say it without the “but”.")
    has_request = any(c.has(Role.REQUEST) and not c.has(Kind.NOT, Kind.HEDGE) for c in clauses)
    for clause in clauses:
        is_aside = clause.says_only(Kind.FUTURE) and len(clauses) > 1
        if clause.has(Kind.NOT, Kind.HEDGE):
            if clause.has(Kind.FOUL) and has_request:  # `I think Ben revoked. I challenge him.`
                kept += clause.only(Kind.PLAYER, Kind.FOUL, Kind.PAUSE)
            elif not (has_request or is_aside):
                raise Unclear(_NOT_AN_ENTRY)
        elif is_aside and (clause.has(Kind.FUTURE) or None in clause.players):
            kept += clause.only(Kind.PAUSE) if clause.has(Kind.UNKNOWN) else clause
        else:
            kept += clause
    return SentenceReading(kept)


def _resolve_pronouns(reading: SentenceReading, scene: Scene) -> SentenceReading:
    terms, last = [], None
    for term in reading:
        if term.kind is Kind.ME:
            term = Term(Kind.PLAYER, scene.speaker)
        elif term.kind is Kind.PLAYER:
            last = term
        elif term.kind is Kind.HE:
            term = last or SOMEONE
        terms.append(term)
    return SentenceReading(terms)


def _with_exceptions_last(reading: SentenceReading) -> SentenceReading:
    """Reorder `everyone but Ann got two` as `everyone got two, but Ann`."""
    before, after = reading.split_at(Kind.OTHERS)
    if after[:1] != (BUT,):
        return reading
    named = SentenceReading(takewhile(lambda term: term.kind in (Kind.PLAYER, Kind.AND), after[1:]))
    said, later = SentenceReading(after[1 + len(named) :]).split_at(Kind.PAUSE, Kind.AND)
    left_out = (term for player in named.only(Kind.PLAYER) for term in (BUT, player))
    return SentenceReading((*before, Term(Kind.OTHERS), *said, *left_out, Term(Kind.PAUSE), *later))


def _without_denied(terms: list[Term]) -> list[Term]:
    """Drop a value that is denied, so that `six, not five` and `not five, six` become `six`."""
    for at, term in enumerate(terms[:-1]):
        if term.kind is Kind.NOT and (denied := terms[at + 1]).is_a(*_CORRECTABLE):
            before = [t for t in terms[:at] if t.is_a(*_CORRECTABLE)][-2:]
            after = [t for t in terms[at + 2 :] if t.is_a(*_CORRECTABLE)][:1]
            rest = terms[at + 2 :]
            if denied in before and after and after[0].kind is denied.kind:
                return _without_denied([*terms[:at], Term(Kind.SELF_CORRECTION), *rest])
            if any(t.kind is denied.kind and t != denied for t in before + after):
                return _without_denied(terms[:at] + rest)
    return terms


def _self_correct(said: list[Term], then: list[Term]) -> list[Term]:
    """Apply `then`, the terms after a `sorry`, to the most recent similar terms in `said`."""
    kinds = {term.kind for term in then} - {Kind.PAUSE}
    if SentenceReading(said).has(Role.FACT) and kinds and kinds <= _NO_REPLACEMENT:
        raise Unclear("Something was taken back. What should it be?")
    while then and then[0].kind in (Kind.PAUSE, Kind.SELF_CORRECTION, Kind.UNKNOWN):
        then = then[1:]
    new = [term for term in then if term.kind not in _SKIPPED]
    old = [at for at, term in enumerate(said) if term.kind not in _SKIPPED]
    if new and new[0].kind in _VERBS and (verbs := [at for at in old if said[at] == new[0]]):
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
    same = [n for n in places if said[old[n]] == new[0] and new[0].kind is Kind.PLAYER]
    if not places:
        return said + then
    place, count = (same or places)[-1], 0
    if not same and len(new) > 2 and new[1].kind is Kind.TO and new[2] in said:  # `six for Ann`
        named = [n for n in places if [said[at] for at in old[n + 1 : n + 3]] == new[1:3]]
        place = (named or [place])[-1]
    said = said.copy()
    for at, term in zip(old[place:], new, strict=False):
        if _broad_kind(said[at]) is not _broad_kind(term) or term.kind is Kind.PAUSE:
            break
        starts_a_share = count and new[count - 1].kind in (Kind.NUMBER, Kind.AND)
        if starts_a_share and term.kind is Kind.PLAYER and said[at] != term:
            break
        said[at], count = term, count + 1
    used = [at for at, term in enumerate(then) if term.kind not in _SKIPPED][count - 1] + 1
    while said and said[-1].kind is Kind.PAUSE and then[used:] and then[used].is_a(Role.FACT):
        said.pop()
    return said + then[used:]


def _broad_kind(term: Term) -> BaseKind:
    """The term's kind, except that a rank and going out both count as numbers."""
    return Kind.NUMBER if term.is_a(Kind.RANK, Role.FINISH) else term.kind
