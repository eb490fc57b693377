"""The forms of the sheet preview, which also carry the sheet from one request to the next."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

from wtforms import (
    BooleanField,
    ButtonField,
    Form,
    HiddenField,
    RadioField,
    SelectField,
    SelectMultipleField,
)
from wtforms.form import BaseForm
from wtforms.widgets import CheckboxInput

from companion.scoring.basics.errors import OverLimit, Unreadable
from companion.scoring.basics.limits import MAX_BYTES
from companion.scoring.basics.options import changed_options
from companion.service.imports import Choice
from companion.sheets.games.books import HEARTS
from companion.sheets.games.parsed import NumberKind, ReadSettings, options_from
from companion.sheets.games.splitting import SplitRule
from companion.sheets.grid.tabs import MAX_UNPACKED_BYTES, Tab, within_limits
from companion.web.forms.base import AppForm, FormData, option_fields
from companion.web.forms.fields import OUT_OF_DATE, DayField, TextField, TodayField, labelled
from companion.web.site.pointing import pointed_at

NEW_GROUP = "new"
SCORING_OPTIONS = tuple(
    o for o in HEARTS.options if o.name in ("target", "slam", "deck", "jack-of-diamonds")
)
"""The house rules that the preview offers, which are those that change the scores."""
NUMBER_KINDS: Mapping[str, str] = {
    NumberKind.POINTS: "Each hand's points",
    NumberKind.TOTALS: "Running totals",
}
_SPLIT_RULES: Mapping[str, str] = {
    SplitRule.AS_MARKED: "Where the sheet shows it",
    SplitRule.AT_GAPS: "After every blank row, too",
    SplitRule.AT_TARGET: "Once the target is reached, too",
    SplitRule.NEVER: "Only under a row of names",
}


class SheetForm(AppForm):
    """A sheet's cells, how to read them, and the group that the games go into."""

    sheet = HiddenField(default="")
    """The cells, from `pack_tabs`. The server keeps nothing between one preview and the next."""
    once = HiddenField(default="")
    """A random token, so that a form which is sent twice makes only one group."""
    checksum = HiddenField()
    """Identifies the games and dates that the preview showed. It is empty until then."""
    group = HiddenField(default="")
    """The key of the group that the games go into, or NEW_GROUP."""
    anyway = HiddenField(default="")
    dates = HiddenField(default="")
    cell = SelectMultipleField()
    """The cells that were pointed at."""
    numbers = RadioField("The numbers are", coerce=NumberKind, choices=labelled(NUMBER_KINDS))
    split = SelectField(
        "A new game begins",
        coerce=SplitRule,
        choices=labelled(_SPLIT_RULES),
        default=SplitRule.AS_MARKED,
    )
    playing = SelectMultipleField(option_widget=CheckboxInput())
    written = BooleanField("Keep these as written, unchecked")
    name = TextField("The new group's name")
    today = TodayField()
    save = ButtonField(name="import")

    def more_fields(self) -> dict[str, Any]:
        return option_fields(SCORING_OPTIONS, options_from())

    def settings(self, tabs: list[Tab]) -> ReadSettings:
        """The settings that the fields hold. Raises a Refusal if one of them is not valid."""
        rules = changed_options(options_from(), self.chosen_options(SCORING_OPTIONS))
        pointed = pointed_at(self.cell.data, tabs) if self.cell.data else None
        playing = frozenset(self.playing.data or ())
        return ReadSettings(
            self.numbers.data, self.split.data, rules, playing, pointed, bool(self.anyway.data)
        )


class SheetGameForm(Form):
    """Whether to import one game, and its date. Each game's form has its own prefix."""

    wanted = BooleanField(default=True)
    day = DayField()
    choice = RadioField(
        choices=labelled(
            {
                Choice.REPLACE: "Use the sheet's",
                Choice.SKIP: "Keep the group's",
                Choice.ADD: "Both were played",
            }
        ),
    )
    """What to do if the group has another version of the game."""


def text_form(
    sent: FormData | None, prefix: str, fields: Mapping[str, tuple[str, str]]
) -> BaseForm:
    """A form of text fields, from each field's label and default by its name.

    A FieldList will not do: it matches by position, and what was typed must stay with the same
    player or hand when the sheet is read in another way.
    """
    unbound: Any = {key: TextField(label, default=text) for key, (label, text) in fields.items()}
    form = BaseForm(unbound, prefix)
    form.process(sent)
    return form


def pack_tabs(tabs: list[Tab]) -> str:
    """A sheet's cells as compressed text, small enough for a hidden field."""
    text = base64.urlsafe_b64encode(zlib.compress(json.dumps(tabs).encode())).decode()
    if len(text) > MAX_BYTES * 3 // 4:
        raise OverLimit("This sheet has too much else in it. Save just the scores as CSV.")
    return text


def unpack_tabs(text: str) -> list[Tab]:
    """The tabs that `pack_tabs` packed. Raises Unreadable for any other text."""
    try:
        data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(text), MAX_UNPACKED_BYTES)
        return within_limits((str(name), rows) for name, rows in json.loads(data))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise Unreadable(OUT_OF_DATE) from None
