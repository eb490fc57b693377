"""The settings, filters and globals that every template has."""

from flask import Flask
from jinja2 import StrictUndefined

from companion.reports import corrections, history, wording
from companion.reports.games import reporter_of
from companion.reports.short_names import short_names, shorten
from companion.scoring.basics.cards import BY_CODE
from companion.scoring.basics.words import counted, listed, signed
from companion.scoring.games.registry import GAMES
from companion.web.core.filters import (
    by_suit,
    clock,
    colour,
    drawn,
    face,
    marked,
    name_tag,
    number_keys,
    prose,
    spoken,
    suits,
)
from companion.web.core.host import Host

_FILTERS = (
    by_suit,
    shorten,
    clock,
    colour,
    counted,
    drawn,
    face,
    listed,
    marked,
    number_keys,
    prose,
    signed,
    spoken,
    suits,
)


def register(app: Flask, host: Host) -> None:
    """Set up an app's Jinja environment."""
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters.update({function.__name__: function for function in _FILTERS})
    app.jinja_env.globals.update(
        name_tag=name_tag,
        reporter_of=reporter_of,
        short_names=short_names,
        wording=wording,
        history=history,
        corrections=corrections,
        cards=BY_CODE,
        games=GAMES,
        host=host,
    )
