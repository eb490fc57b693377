"""Cleans up a reading before the topics see it: what-ifs, pronouns and self-corrections."""

from collections.abc import Iterator
from itertools import takewhile

from companion.english.topics.scene import Scene
from companion.english.words.phrases import WHOLE_SENTENCE, Sign
from companion.english.words.terms import BUT, PAUSE, BaseKind, Kind, Role, SentenceReading, Term
from companion.scoring.basics.cards import DECK, HEARTS
from companion.scoring.basics.names import Player

_CORRECTABLE = (Kind.PLAYER, Kind.NUMBER, Kind.CARD, Kind.RANK, Kind.SUIT, Role.FINISH)
_SKIPPED = (Kind.UNKNOWN, Kind.GET, Kind.PLAY, Kind.JUST)
_VERBS = (Kind.PAY, Kind.GIVE, Kind.LEAD, Kind.CHALLENGE, Kind.FINE, Kind.SHOW, Kind.TO, Kind.FROM)
_CARD_PARTS: dict[BaseKind, str] = {Kind.SUIT: "suit", Kind.RANK: "rank", Kind.NUMBER: "rank"}


_BEFORE_AN_OBJECT = (Kind.TO, Kind.THAN, Kind.PAY, Kind.GIVE, Kind.FROM, Kind.CORRECTION)


def tidy(reading: SentenceReading, scene: Scene) -> Iterator[tuple[float, SentenceReading]]:
    """The reading made plain, with a doubt. There are two if a pronoun could be either player."""
    reading = SentenceReading.joined(map(_with_what_ifs_marked, _sentences(reading)))
    nearest, _ = _resolve_pronouns(reading, scene, skip=0)
    further, doubt = _resolve_pronouns(reading, scene, skip=1)
    for more, resolved in [(0.0, nearest), (doubt, further)][: 1 + (further != nearest)]:
        yield more, _with_exceptions_last(_with_self_corrections(resolved))


def _sentences(reading: SentenceReading) -> list[SentenceReading]:
    """The reading, cut after each full stop."""
    sentences: list[list[Term]] = [[]]
    for term in reading:
        sentences[-1].append(term)
        sentences += [[]] if term.kind is Kind.PAUSE and term.said in (".", "!") else []
    return [SentenceReading(sentence) for sentence in sentences]


def _with_what_ifs_marked(sentence: SentenceReading) -> SentenceReading:
    """A sentence with a `SUPPOSE` term in each part that a question or an `if` covers."""
    if not sentence.has(Kind.SUPPOSE):
        return sentence
    parts = sentence.clauses(Kind.AND)
    first = next(at for at, part in enumerate(parts) if part.has(Kind.SUPPOSE))
    # The mark in `Ann 5, Ben 21, who wants tea?` ends only the last clause.
    last = sentence.clauses()[-1]
    is_tag = last.has(Kind.UNKNOWN, Kind.DEAL) and not last.has(Kind.NUMBER)
    for term in sentence.only(Kind.SUPPOSE):
        if term.value == WHOLE_SENTENCE and not (is_tag and term.said == "?"):
            first = 0
    marked = [(Term(Kind.SUPPOSE), *part) for part in parts[first:]]
    if SentenceReading.joined(parts[first:]).has(Kind.UNKNOWN, Role.FACT):  # Unlike `…, right?`
        marked = [tuple(map(_as_talk, part)) for part in marked]
    return SentenceReading.joined((*parts[:first], *marked))


def _as_talk(term: Term) -> Term:
    return Term(Kind.UNKNOWN, said=term.said) if term.kind is Kind.SUPPOSE and term.said else term


def _resolve_pronouns(
    reading: SentenceReading, scene: Scene, skip: int
) -> tuple[SentenceReading, float]:
    """The reading with players for pronouns, and its doubt.

    `He` is the last player named who has not been called `she`, or with `skip` the one before.
    """
    terms, named, doubt = list[Term](), list[Player](), 0.0
    called: dict[str, Player] = {}
    subject, is_only_name = None, True
    for at, term in enumerate(reading):
        is_object = term.kind is Kind.HIM and reading.kind_at(at - 1) in _BEFORE_AN_OBJECT
        player = scene.speaker if term.kind is Kind.ME else term.value
        if term.kind is Kind.HE or is_object:
            others = [p for word, p in called.items() if word != term.value]
            others += [subject] if is_object and reading.kind_at(at - 2) is Kind.PLAYER else []
            known = [p for p in dict.fromkeys(reversed(named)) if p not in others]
            if not known:
                terms.append(term)
                continue
            if known[skip:] and skip and not called:
                known, doubt = known[skip:], 1.0 if is_only_name else 0.3
            player = called[term.value] = known[0]
        elif not term.is_a(Kind.PLAYER, Kind.ME):
            subject = None if term.is_a(Kind.PAUSE) else subject
            terms.append(term)
            continue
        if term.kind is not Kind.ME:
            named.append(player)
            is_only_name = subject is None
        subject = player
        terms.append(Term(Kind.PLAYER, player, term.said))
    return SentenceReading(terms), doubt


def _with_self_corrections(reading: SentenceReading) -> SentenceReading:
    """The reading with each `sorry` applied, and a `CORRECTION` term for what it may point to."""
    terms = _without_denied(list(reading))
    signs = [Term(Kind.CORRECTION, Sign.SLIGHT)] * (len(terms) < len(reading))
    while (at := next((i for i, t in enumerate(terms) if t.kind is Kind.SELF_CORRECTION), -1)) >= 0:
        said, word, then = SentenceReading(terms[:at]), terms[at], SentenceReading(terms[at + 1 :])
        following = then.kind_at(then.skip(0, Kind.PAUSE, Kind.SELF_CORRECTION))
        is_talk = following is Kind.UNKNOWN and word.value < Sign.SURE
        is_no_card = then.kind_at(0) is Kind.RANK and (
            said.kind_at(at - 1) in (None, Kind.PAUSE) or said.kind_at(at - 2) is Kind.NOT
        )
        if word.said.lower() == "no" and (
            then.kind_at(0) is Kind.UNKNOWN or is_no_card
        ):  # `no sign of the queen`
            terms[at] = Term(Kind.NOT, said=word.said)
        elif not said.without(Kind.HAND, Kind.UNDO).has(Role.FACT):
            sign = Term(Kind.CORRECTION, Sign.SLIGHT if is_talk else word.value, word.said)
            is_name = said.kind_at(at - 1) is Kind.PLAYER or said.kind_at(at - 2) is Kind.PLAYER
            is_slip = (
                is_name
                and following is Kind.PLAYER
                and (len(said) < 3 or then.kind_at(0) is Kind.PAUSE)
            )
            terms = _self_correct(terms[:at], list(then)) if is_slip else [*said, sign, *then]
            signs += [sign._replace(said="")] * is_slip
        elif then.has(*_CORRECTABLE) and not is_talk:
            terms = _self_correct(terms[:at], list(then))
            signs += [Term(Kind.CORRECTION, Sign.SLIGHT)] * (word.value != Sign.LIKELY)
        else:  # Nothing is put in the place of what was said.
            terms[at] = Term(Kind.HEDGE, said=word.said)
            signs.append(Term(Kind.CORRECTION, Sign.SLIGHT if is_talk else word.value))
    return SentenceReading((*terms, *signs))


def _with_exceptions_last(reading: SentenceReading) -> SentenceReading:
    """Reorder `everyone but Ann got two` as `everyone got two, but Ann`."""
    before, after = reading.split_at(Kind.OTHERS)
    if not (after and after[0].means(BUT)):
        return reading
    named = SentenceReading(takewhile(lambda term: term.kind in (Kind.PLAYER, Kind.AND), after[1:]))
    said, later = SentenceReading(after[1 + len(named) :]).split_at(Kind.PAUSE, Kind.AND)
    left_out = (term for player in named.only(Kind.PLAYER) for term in (BUT, player))
    return SentenceReading((*before, Term(Kind.OTHERS), *said, *left_out, PAUSE, *later))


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
