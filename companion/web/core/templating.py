"""What every template may use."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined

from companion.reports import corrections, history, wording
from companion.reports.games import reporter_of
from companion.reports.short_names import short_names, shorten
from companion.scoring.basics.cards import BY_CODE
from companion.scoring.basics.words import counted, listed, signed
from companion.scoring.games.registry import GAMES
from companion.web.core.filters import classes, clock, drawn, face, name_tag, prose, spoken
from companion.web.core.keypads import card_checklist, card_pad, number_keys
from companion.web.table.news import offers_next_table

_FILTERS = (classes, shorten, clock, counted, drawn, face, listed, prose, signed, spoken)
_FUNCTIONS = (
    card_checklist,
    card_pad,
    name_tag,
    number_keys,
    offers_next_table,
    reporter_of,
    short_names,
)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Make a plain copy, since Jinja's own ChainMap is slow and is walked at every import."""
        return {**self.globals, **(d or {})}


def register(app: Flask) -> None:
    """Give an app's templates their settings, filters and globals."""
    app.jinja_environment = _Environment
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters.update({function.__name__: function for function in _FILTERS})
    app.jinja_env.globals.update({function.__name__: function for function in _FUNCTIONS})
    app.jinja_env.globals.update(
        wording=wording,
        cards=BY_CODE,
        games=GAMES,
        history=history,
        corrections=corrections,
    )
