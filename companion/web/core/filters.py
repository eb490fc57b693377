"""The functions with which templates show cards, names and times."""

import re
import time
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter

from flask import render_template
from markupsafe import Markup, escape

from companion.scoring.basics.cards import DECK, RANK_LETTERS, Card
from companion.scoring.basics.names import Names, Player

COLOURS = 10

_BY_TEXT = {str(card): card for card in DECK}
_DRAWN_SUITS = {
    ord(str(card)[-1]): f'<svg aria-hidden="true"><use href="#{card.suit}"/></svg>' for card in DECK
}
_SIGN_OF_MONEY = re.compile(r"[+−](?=[^\w\s][0-9])")
_CARD_IN_TEXT = re.compile("(?:10|[2-9JQKA])[♣♦♠♥]")


@cache
def face(card: Card, style: str = "card") -> Markup:
    """A card as HTML. Suits are drawn, not typed: some phones turn the symbols into emoji."""
    return Markup(
        f'<span class="{style} suit-{card.suit}" role="img" aria-label="{card.spoken}">'
        f'{RANK_LETTERS[card.rank]}<svg><use href="#{card.suit}"/></svg></span>'
    )


@cache
def number_keys(keys: tuple[object, ...]) -> Markup:
    """The keypad's keys, from their template. They seldom change, and are slow to draw."""
    return Markup(render_template("table/parts/number_keys.html", keys=keys))


@cache
def by_suit(deck: tuple[Card, ...]) -> list[list[tuple[Card, str, Markup]]]:
    """A deck in rows of one suit. Each card comes with its code and its face on a key."""
    suits = groupby(deck, attrgetter("suit"))
    return [[(card, card.code, face(card, "key")) for card in cards] for _, cards in suits]


def drawn(html: Markup) -> Markup:
    """HTML in which text such as "Q♠" is replaced by a drawn card."""
    return Markup(_CARD_IN_TEXT.sub(lambda match: face(_BY_TEXT[match[0]], "pip"), str(html)))


def prose(text: object) -> Markup:
    """A sentence, escaped, with the cards in it drawn. No line ends between a sign and money."""
    return drawn(escape(_SIGN_OF_MONEY.sub("\\g<0>\N{WORD JOINER}", str(text))))


def marked(text: str, words: Sequence[str]) -> Markup:
    """A user's sentence, escaped, with each of these words marked."""
    pattern = "|".join(map(re.escape, filter(None, words))) or "(?!)"
    parts = re.split(rf"(?<!\w)({pattern})(?!\w)", text)
    mark = Markup("<mark>{}</mark>")
    return Markup().join(mark.format(part) if n % 2 else part for n, part in enumerate(parts))


def suits(text: str) -> Markup:
    """A short text, escaped, with each suit's symbol drawn. It need not hold whole cards."""
    return Markup(str(escape(text)).translate(_DRAWN_SUITS))


def spoken(text: str) -> str:
    """A sentence with "Q♠" spelt out as "queen of spades", for a screen reader."""
    return _CARD_IN_TEXT.sub(lambda match: _BY_TEXT[match[0]].spoken, text)


def clock(at: float) -> Markup:
    """A time as HTML, in the server's time zone. A script then changes it to the phone's."""
    moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))
    shown = time.strftime("%d %b, %H:%M %Z", time.localtime(at))
    return Markup('<time datetime="{}">{}</time>').format(moment, shown)


def name_tag(names: Names, player: Player) -> Markup:
    """A player's name as HTML, with the class that gives the player's colour."""
    return _name_tags(names)[player]


@lru_cache(maxsize=256)
def _name_tags(names: Names) -> list[Markup]:
    tag = Markup('<bdi class="name {}">{}</bdi>')
    return [tag.format(colour(player), name) for player, name in enumerate(names)]


def colour(player: Player) -> str:
    """The class that gives a player's colour on every screen and chart."""
    return f"c{player % COLOURS}"
