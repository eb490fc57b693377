"""What every template may use."""

from collections.abc import MutableMapping
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined

from companion.reports import wording
from companion.reports.money import in_money
from companion.scoring.cards import BY_CODE
from companion.scoring.games import GAMES
from companion.scoring.words import counted, listed, signed
from companion.web.filters import clock, drawn, face, prose, spoken
from companion.web.keypads import card_checklist, card_pad, count_choices

_FILTERS = (clock, counted, drawn, face, in_money, listed, prose, signed, spoken)
_FUNCTIONS = (card_checklist, card_pad, count_choices)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain copy, since Jinja's own ChainMap is slow and is walked at every import."""
        return {**self.globals, **(d or {})}


def register(app: Flask) -> None:
    app.jinja_environment = _Environment
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.filters.update({function.__name__: function for function in _FILTERS})
    app.jinja_env.globals.update({function.__name__: function for function in _FUNCTIONS})
    app.jinja_env.globals.update(wording=wording, cards=BY_CODE, games=GAMES)
