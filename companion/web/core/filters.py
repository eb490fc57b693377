"""The functions with which templates show cards, names and times."""

import re
import time
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter

from flask import render_template
from markupsafe import Markup, escape

from companion.reports.short_names import name_parts
from companion.scoring.basics.cards import DECK, RANK_LETTERS, Card
from companion.scoring.basics.names import Names, Player

_BY_TEXT = {str(card): card for card in DECK}
_CARD_IN_TEXT = re.compile("(?:10|[2-9JQKA])[♣♦♠♥]")


@cache
def face(card: Card, style: str = "card") -> Markup:
    """A card as HTML. Suits are drawn, not typed: some phones turn the symbols into emoji."""
    return Markup(
        f'<span class="{style} suit-{card.suit}" role="img" aria-label="{card.spoken}">'
        f'{RANK_LETTERS[card.rank]}<svg><use href="#{card.suit}"/></svg></span>'
    )


@cache
def number_keys(keys: tuple[object, ...], marks: tuple[object, ...]) -> Markup:
    """The keypad's keys, from their template. They seldom change, and are slow to draw."""
    return Markup(render_template("table/parts/number_keys.html", keys=keys, marks=marks))


@cache
def by_suit(deck: tuple[Card, ...]) -> list[list[tuple[Card, str, Markup]]]:
    """A deck in rows of one suit. Each card comes with its code and its face on a key."""
    suits = groupby(deck, attrgetter("suit"))
    return [[(card, card.code, face(card, "key")) for card in cards] for _, cards in suits]


def drawn(html: Markup) -> Markup:
    """HTML in which text such as "Q♠" is replaced by a drawn card."""
    return Markup(_CARD_IN_TEXT.sub(lambda match: face(_BY_TEXT[match[0]], "pip"), str(html)))


def prose(text: object) -> Markup:
    """A sentence, escaped, with the cards in it drawn."""
    return drawn(escape(str(text)))


def spoken(text: str) -> str:
    """A sentence with "Q♠" spelt out as "queen of spades", for a screen reader."""
    return _CARD_IN_TEXT.sub(lambda match: _BY_TEXT[match[0]].spoken, text)


def clock(at: float) -> Markup:
    """A time as HTML, in the server's time zone. A script then changes it to the phone's."""
    moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))
    shown = time.strftime("%d %b, %H:%M %Z", time.localtime(at))
    return Markup('<time datetime="{}">{}</time>').format(moment, shown)


def name_tag(names: Names, player: Player) -> Markup:
    """A player's name as HTML. If it must be cut short, the part that tells it apart stays."""
    return _name_tags(names)[player]


@lru_cache(maxsize=256)
def _name_tags(names: Names) -> list[Markup]:
    whole = Markup('<bdi class="name"><span>{}</span></bdi>')
    split = Markup('<bdi class="name"><span>{}</span><span>{}</span></bdi>')
    return [(split if tail else whole).format(head, tail) for head, tail in name_parts(names)]


def classes(wanted: Mapping[str, object]) -> str:
    """A `class` attribute with the names whose values are true."""
    return " ".join(name for name, is_wanted in wanted.items() if is_wanted)
