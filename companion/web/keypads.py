"""The grids of cards and counts. They are most of every answer to a tap, and the same from one
to the next, so they are put together here from cached pieces and not in a template."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter

from markupsafe import Markup

from companion.scoring.cards import Card
from companion.web.filters import face


def card_pad(
    deck: Sequence[Card],
    name: str,
    dimmed: Collection[Card],
    opens: Mapping[Card | None, str] | None = None,
) -> Markup:
    """A key submits its card as `name`, unless `opens` gives it a sheet to open instead."""
    dim, sheets = set(dimmed), opens or {}
    return _pad(deck, lambda card: _key(card, name, card in dim, sheets.get(card)))


def card_checklist(deck: Sequence[Card], ticked: Collection[str]) -> Markup:
    box = Markup('<label><input type="checkbox" name="card" value="{}"{}>{}</label>')
    return _pad(deck, lambda c: box.format(c.code, " checked" * (c.code in ticked), face(c, "key")))


@lru_cache(maxsize=512)
def count_choices(name: str, most: int, chosen: str, zero: str = "0") -> Markup:
    choice = Markup('<label><input type="radio" name="{}" value="{}"{}><span>{}</span></label>')
    return Markup().join(
        choice.format(name, n, " checked" * (str(n) == chosen), n or zero) for n in range(most + 1)
    )


def _pad(deck: Sequence[Card], key: Callable[[Card], str]) -> Markup:
    suits = ("".join(map(key, cards)) for _, cards in groupby(deck, attrgetter("suit")))
    return Markup(f'<div class="pad"><div>{"</div><div>".join(suits)}</div></div>')


@cache
def _key(card: Card, name: str, dimmed: bool, sheet: str | None) -> str:
    does = Markup('type="button" popovertarget="{}"' if sheet else 'name="{}"').format(
        sheet or name
    )
    look = ' class="played"' if dimmed else ""
    return f'<button {does} value="{card.code}"{look}>{face(card, "key")}</button>'
