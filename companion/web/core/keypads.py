"""The grids of cards and counts. They are most of every answer to a tap, and the same from one
to the next, so they are put together here from cached pieces and not in a template."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter

from markupsafe import Markup

from companion.scoring.basics.cards import Card
from companion.web.core.filters import face, prose
from companion.web.games.board_parts import Key, Mark

_CLEAR = Markup(
    '<button type="button" data-clear aria-label="Clear">'
    '<svg><use href="#icon-clear"/></svg></button>'
)


def card_pad(
    deck: Sequence[Card],
    name: str,
    dimmed: Collection[Card],
    opens: Mapping[Card | None, str] | None = None,
) -> Markup:
    """A pad whose keys submit their card as `name`, unless `opens` gives one an address to open."""
    dim, urls = set(dimmed), opens or {}
    return _pad(deck, lambda c: _opener(c, urls[c]) if c in urls else _key(c, name, c in dim))


def card_checklist(deck: Sequence[Card], ticked: Collection[str]) -> Markup:
    """A pad whose keys are checkboxes named `card`."""
    box = Markup('<label><input type="checkbox" name="card" value="{}"{}>{}</label>')
    return _pad(deck, lambda c: box.format(c.code, " checked" * (c.code in ticked), face(c, "key")))


def number_keys(keys: Sequence[Key], marks: Sequence[Mark]) -> Markup:
    """The keys that fill in a result. A script works them; they submit nothing."""
    return _number_keys(tuple(keys), tuple(marks))


@cache
def _number_keys(keys: tuple[Key, ...], marks: tuple[Mark, ...]) -> Markup:
    buttons = list(map(_number_key, keys))
    # Where the numbers take several rows, Clear ends the second, so those with Q♠ begin the third.
    buttons.insert(min(len(buttons), 13), _CLEAR)
    mark = Markup(
        '<button type="button" class="wide" data-mark="{}" data-adds="{}" data-says="{}">'
        "<span>{}</span><small>{}</small></button>"
    )
    buttons += [mark.format(m.name, m.adds, m.label, prose(m.label), m.note) for m in marks]
    return Markup('<div class="keys{}">{}</div>').format(
        " few" * (len(keys) < 7), Markup().join(buttons)
    )


def _number_key(key: Key) -> Markup:
    look = "worded heavy" if key.label.isalpha() else "heavy" if key.note else ""
    note = Markup("<small>{}</small>").format(prose(key.note)) if key.note else ""
    return Markup(
        '<button type="button" class="{}" value="{}" data-choice="{}"{}>{}{}</button>'
    ).format(look, key.value, key.choice, " data-only" * key.is_only, key.label, note)


def _pad(deck: Sequence[Card], key: Callable[[Card], str]) -> Markup:
    suits = ("".join(map(key, cards)) for _, cards in groupby(deck, attrgetter("suit")))
    return Markup(f'<div class="pad"><div>{"</div><div>".join(suits)}</div></div>')


def _opener(card: Card, url: str) -> str:
    return Markup('<a href="{}" data-card="{}">{}</a>').format(url, card.code, face(card, "key"))


@cache
def _key(card: Card, name: str, dimmed: bool) -> str:
    look = ' class="played"' if dimmed else ""
    return f'<button name="{name}" value="{card.code}"{look}>{face(card, "key")}</button>'
