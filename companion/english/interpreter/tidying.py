"""From a reading as it was spoken to what the speaker stands by."""

from itertools import pairwise, takewhile

from companion.english.topics.scene import Scene, Unclear
from companion.english.words.lexicon import BUT, OLD_HAND
from companion.english.words.terms import CONTENT, SOMEONE, Kind, Reading, Token
from companion.scoring.basics.cards import DECK, HEARTS

_NOT_AN_ENTRY = "That does not say that something happened. What should be recorded?"
_ALIKE = {Kind.RANK: Kind.NUMBER, Kind.OUT: Kind.NUMBER}
_MENDABLE = (Kind.PLAYER, Kind.NUMBER, Kind.CARD, Kind.RANK, Kind.SUIT, Kind.OUT)
_THINGS = (Kind.NUMBER, Kind.CARD, Kind.RANK)
_UNSAID = (Kind.WORD, Kind.GET, Kind.PLAY, Kind.JUST)
_VERBS = (Kind.PAY, Kind.GIVE, Kind.LEAD, Kind.CHALLENGE, Kind.FINE, Kind.SHOW, Kind.TO, Kind.FROM)
_CARD_PARTS = {Kind.SUIT: "suit", Kind.RANK: "rank", Kind.NUMBER: "rank"}
_LOST_REPAIRS = ({Kind.REPAIR}, {Kind.WORD}, {Kind.REPAIR, Kind.WORD})
_HEDGED = (Kind.CHALLENGE, Kind.VOID, Kind.UNDO, Kind.REDO, Kind.CLAIM, Kind.LEAVE, Kind.FINE)


def tidy(reading: Reading, scene: Scene) -> Reading:
    """The reading with its pronouns named, its self-corrections made and its asides dropped."""
    if OLD_HAND in reading.values(Kind.VETO):
        raise Unclear("Is that a correction? Tap Edit on the last result, or open the score sheet.")
    if reading.has(Kind.VETO):
        raise Unclear(_NOT_AN_ENTRY)
    tokens = _without_denied(list(_with_names(reading, scene)))
    while (at := next((i for i, t in enumerate(tokens) if t.kind is Kind.REPAIR), -1)) >= 0:
        tokens = _repair(tokens[:at], tokens[at + 1 :])
    kept: list[Token] = []
    clauses = _with_exceptions_last(Reading(tokens)).clauses()
    for before, clause in pairwise(clauses):
        is_left_out = before[-1] == BUT and clause[0].kind in _THINGS and clause[0].value
        if is_left_out and not clause.has(Kind.PLAYER, Kind.OTHERS):  # `all but two`
            raise Unclear("What does that leave? Say it without the “but”.")
    is_firm = any(c.has(*_HEDGED) and not c.has(Kind.NOT, Kind.HEDGE) for c in clauses)
    for clause in clauses:
        is_aside = clause.says_only(Kind.FUTURE) and len(clauses) > 1
        if clause.has(Kind.NOT, Kind.HEDGE):
            if clause.has(Kind.FOUL) and is_firm:  # `I think Ben revoked. I challenge him.`
                kept += clause.only(Kind.PLAYER, Kind.FOUL, Kind.BREAK)
            elif not (is_firm or is_aside):
                raise Unclear(_NOT_AN_ENTRY)
        elif is_aside and (clause.has(Kind.FUTURE) or None in clause.players):
            kept += clause.only(Kind.BREAK) if clause.has(Kind.WORD) else clause
        else:
            kept += clause
    return Reading(kept)


def _with_names(reading: Reading, scene: Scene) -> Reading:
    tokens, last = [], None
    for token in reading:
        if token.kind is Kind.ME:
            token = Token(Kind.PLAYER, scene.speaker)
        elif token.kind is Kind.PLAYER:
            last = token
        elif token.kind is Kind.HE:
            token = last or SOMEONE
        tokens.append(token)
    return Reading(tokens)


def _with_exceptions_last(reading: Reading) -> Reading:
    """`Everyone but Ann got two` is `everyone got two, but Ann`."""
    before, after = reading.around(Kind.OTHERS)
    if after[:1] != (BUT,):
        return reading
    named = Reading(takewhile(lambda token: token.kind in (Kind.PLAYER, Kind.AND), after[1:]))
    said, later = Reading(after[1 + len(named) :]).around(Kind.BREAK, Kind.AND)
    left_out = (token for player in named.only(Kind.PLAYER) for token in (BUT, player))
    return Reading((*before, Token(Kind.OTHERS), *said, *left_out, Token(Kind.BREAK), *later))


def _without_denied(tokens: list[Token]) -> list[Token]:
    """`Six, not five` is `six`, and so is `not five, six`."""
    for at, token in enumerate(tokens[:-1]):
        if token.kind is Kind.NOT and (denied := tokens[at + 1]).kind in _MENDABLE:
            before = [t for t in tokens[:at] if t.kind in _MENDABLE][-2:]
            after = [t for t in tokens[at + 2 :] if t.kind in _MENDABLE][:1]
            rest = tokens[at + 2 :]
            if denied in before and after and after[0].kind is denied.kind:
                return _without_denied([*tokens[:at], Token(Kind.REPAIR), *rest])
            if any(t.kind is denied.kind and t != denied for t in before + after):
                return _without_denied(tokens[:at] + rest)
    return tokens


def _repair(said: list[Token], then: list[Token]) -> list[Token]:
    """Put what follows a `sorry` in the place of the nearest words like it."""
    if Reading(said).has(*CONTENT) and {t.kind for t in then} - {Kind.BREAK} in _LOST_REPAIRS:
        raise Unclear("Something was taken back. What should it be?")
    while then and then[0].kind in (Kind.BREAK, Kind.REPAIR, Kind.WORD):
        then = then[1:]
    new = [token for token in then if token.kind not in _UNSAID]
    old = [at for at, token in enumerate(said) if token.kind not in _UNSAID]
    if new and new[0].kind in _VERBS and (verbs := [at for at in old if said[at] == new[0]]):
        return said[: verbs[-1]] + then  # `paid Fiona, sorry, paid Moira`
    if not new or new[0].kind not in _MENDABLE:
        return said + then
    last = next((at for at in reversed(old) if said[at].kind in _MENDABLE), None)
    if last is not None and said[last].kind is Kind.CARD and new[0].kind in _CARD_PARTS:
        card = said[last].value._replace(**{_CARD_PARTS[new[0].kind]: new[0].value})
        if card in DECK and (new[0].kind is not Kind.NUMBER or said[last].value.suit != HEARTS):
            return [*said[:last], Token(Kind.CARD, card), *then[then.index(new[0]) + 1 :]]
    if last is not None and new[0].kind is Kind.CARD and _shape(said[last]) is Kind.NUMBER:
        return said[:last] + then  # `the ten, no, the jack of spades`
    return _overwrite(said, old, then, new)


def _overwrite(
    said: list[Token], old: list[int], then: list[Token], new: list[Token]
) -> list[Token]:
    """Write the `new` words over those of the `old` places that have the same shape."""
    places = [n for n, at in enumerate(old) if _shape(said[at]) is _shape(new[0])]
    same = [n for n in places if said[old[n]] == new[0] and new[0].kind is Kind.PLAYER]
    if not places:
        return said + then
    place, count = (same or places)[-1], 0
    if not same and len(new) > 2 and new[1].kind is Kind.TO and new[2] in said:  # `six for Ann`
        named = [n for n in places if [said[at] for at in old[n + 1 : n + 3]] == new[1:3]]
        place = (named or [place])[-1]
    said = said.copy()
    for at, token in zip(old[place:], new, strict=False):
        if _shape(said[at]) is not _shape(token) or token.kind is Kind.BREAK:
            break
        if count and token.kind is Kind.PLAYER and said[at] != token and _is_paired(new[:count]):
            break
        said[at], count = token, count + 1
    used = [at for at, token in enumerate(then) if token.kind not in _UNSAID][count - 1] + 1
    while said and said[-1].kind is Kind.BREAK and then[used:] and then[used].kind in CONTENT:
        said.pop()
    return said + then[used:]


def _is_paired(tokens: list[Token]) -> bool:
    return tokens[-1].kind in (Kind.NUMBER, Kind.AND)


def _shape(token: Token) -> Kind:
    return _ALIKE.get(token.kind, token.kind)
