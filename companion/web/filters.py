"""How cards and numbers are shown in templates."""

import re
import time
from functools import cache, lru_cache

from markupsafe import Markup, escape

from companion.scoring.cards import DECK, RANK_LETTERS, Card

_BY_TEXT = {str(card): card for card in DECK}
_CARD_IN_TEXT = re.compile("(?:10|[2-9JQKA])[♣♦♠♥]")


@cache
def face(card: Card, style: str = "card") -> Markup:
    """Suits are drawn, not typed: some phones turn the symbols into emoji regardless."""
    return Markup(
        f'<span class="{style} suit-{card.suit}" role="img" aria-label="{card.spoken}">'
        f'{RANK_LETTERS[card.rank]}<svg><use href="#{card.suit}"/></svg></span>'
    )


@lru_cache(maxsize=512)
def _short_prose(text: str) -> Markup:
    return _prose(text)


def _prose(text: str) -> Markup:
    return drawn(escape(text))


def drawn(html: Markup) -> Markup:
    return Markup(_CARD_IN_TEXT.sub(lambda match: face(_BY_TEXT[match[0]], "pip"), str(html)))


def prose(text: object) -> Markup:
    """A sentence, escaped, with the cards in it drawn."""
    text = str(text)
    return _short_prose(text) if len(text) < 200 else _prose(text)


def spoken(text: str) -> str:
    return _CARD_IN_TEXT.sub(lambda match: _BY_TEXT[match[0]].spoken, text)


def clock(at: float) -> Markup:
    """In the server's zone, until a script puts it in the phone's."""
    moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))
    shown = time.strftime("%d %b, %H:%M %Z", time.localtime(at))
    return Markup('<time datetime="{}">{}</time>').format(moment, shown)
