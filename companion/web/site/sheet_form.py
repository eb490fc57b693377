"""The form that says how to read a sheet, and carries the sheet from one look to the next."""

import base64
import json
import zlib
from typing import Any

from wtforms import BooleanField, RadioField, SelectField

from companion.scoring.basics.errors import OverLimit, Unreadable
from companion.scoring.basics.limits import MAX_BYTES
from companion.sheets.games.books import HEARTS
from companion.sheets.games.parsed import NumberKind, ReadSettings, Shape
from companion.sheets.games.splitting import SplitRule
from companion.sheets.grid.dates import DAY_FIRST, MONTH_FIRST
from companion.sheets.grid.tabs import MAX_UNPACKED_BYTES, Tab, within_limits
from companion.web.core.remembered import kept_groups
from companion.web.forms.base import AppForm, option_fields
from companion.web.forms.fields import OUT_OF_DATE, TextField, TodayField, labelled

SCORING_OPTIONS = tuple(
    o for o in HEARTS.options if o.name in ("target", "slam", "deck", "jack-of-diamonds")
)


def _choice(label: str, labels: dict[Any, str], kind: Any = RadioField) -> Any:
    return kind(
        label, choices=labelled({str(k): v for k, v in labels.items()}), validate_choice=False
    )


class GuessForm(AppForm):
    """How to read a sheet, and where its games go."""

    shape = _choice(
        "Each player has",
        {Shape.COLUMNS: "A column", Shape.ROWS: "A row", Shape.LONG: "A row a hand"},
    )
    numbers = _choice(
        "The numbers are",
        {NumberKind.POINTS: "Each hand's points", NumberKind.TOTALS: "Running totals"},
    )
    split = _choice(
        "A new game begins",
        {
            SplitRule.AS_MARKED: "Where the sheet shows it",
            SplitRule.AT_GAPS: "After every blank row, too",
            SplitRule.AT_TARGET: "Once the target is reached, too",
            SplitRule.NEVER: "Only under a row of names",
        },
        SelectField,
    )
    dates = _choice("Its dates have", {DAY_FIRST: "The day first", MONTH_FIRST: "The month first"})
    written = BooleanField("Keep these as written, unchecked")
    name = TextField("The new group's name")
    today = TodayField()

    def more_fields(self) -> dict[str, Any]:
        groups = {link.key: link.group.name for link in kept_groups() if link.can_write}
        return {
            "group": _choice("The games go into", {"": "A new group", **groups}, SelectField),
            **option_fields(SCORING_OPTIONS, ReadSettings().options),
        }


def packed(tabs: list[Tab]) -> str:
    """A sheet's cells, small enough to go to and fro in a form."""
    text = base64.urlsafe_b64encode(zlib.compress(json.dumps(tabs).encode())).decode()
    if len(text) > MAX_BYTES * 3 // 4:
        raise OverLimit("This sheet has too much else in it. Save just the scores as CSV.")
    return text


def unpacked(text: str) -> list[Tab]:
    """The sheet that `packed` wrote."""
    try:
        data = zlib.decompressobj().decompress(base64.urlsafe_b64decode(text), MAX_UNPACKED_BYTES)
        return within_limits((str(name), rows) for name, rows in json.loads(data))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise Unreadable(OUT_OF_DATE) from None
