"""One cell of a sheet, and a block of scores as any shape of sheet gives it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from companion.reports.spreadsheet import unescape_formula

_NUMBER = re.compile(r"([-+−–]?) ?(\d{1,6})(?:[.,]0{1,2}|\.0{4,})?\s*[*!†?]*")
_DASH = re.compile(r"[-‐‑‒–—―−]+")
_NOTHING = re.compile(r"(?i)|n/?a|#n/a|nan|null|none")
_LABEL = re.compile(
    r"(?i)(?<![a-z])(?:hands?|rounds?|rnd|deal(?:er|s)?|games?|match|totals?|sum|check(?:sum)?|date|"
    r"diff\w*|error|moons?|queens?|notes?|comments?|pass\w*|no|nr|num\w*|id|winner|loser|points?|pts|"
    r"scores?|players?|name|seat|hearts|remaining|left)(?![a-z])|^#$"
)


class Cell(NamedTuple):
    """A cell's text, and its number if it is a whole one. A dash is a zero."""

    text: str = ""
    number: int | None = None

    @property
    def is_blank(self) -> bool:
        """Whether it says nothing."""
        return bool(_NOTHING.fullmatch(self.text))

    @property
    def is_word(self) -> bool:
        """Whether it is text, and no number."""
        return self.number is None and not self.is_blank

    @property
    def is_dash(self) -> bool:
        """Whether it says "nothing this time"."""
        return bool(_DASH.fullmatch(self.text))

    @property
    def is_fraction(self) -> bool:
        """Whether it is a number, but no whole one."""
        return self.number is None and bool(re.fullmatch(r"-?\d*[.,]\d+%?", self.text))

    @property
    def may_be_a_score(self) -> bool:
        """Whether it is text that someone might write for a score, as `23 Q` or `moon` is."""
        return self.is_word and bool(
            re.fullmatch(r"(?i)-?\d\d?(?!st|nd|rd|th) ?[^\d]{1,7}|(shot )?moon!*", self.text)
        )

    @property
    def begins_with_a_number(self) -> bool:
        """Whether it is a small number and a little more, as `13+2` and `6 (21)` are."""
        is_short = re.fullmatch(r"-?\d{1,3}\D.{0,7}", self.text)
        return self.is_word and bool(is_short) and not self.is_place

    @property
    def is_place(self) -> bool:
        """Whether it says where someone came, as `2nd` does."""
        return bool(re.fullmatch(r"(?i)=?\d(st|nd|rd|th)=?|first|second|third|last", self.text))

    @property
    def is_label(self) -> bool:
        """Whether it looks like the heading of a column that is no player's, to break a tie."""
        return bool(_LABEL.search(self.text))


@lru_cache(maxsize=4096)
def read_cell(text: str) -> Cell:
    """The cell that has this text."""
    text = " ".join(unescape_formula(text).split())
    plain = unicodedata.normalize("NFKC", text).strip("'\ufeff\u200b")
    if found := _NUMBER.fullmatch(plain):
        return Cell(text, int(found[2]) * (1 if found[1] in ("", "+") else -1))
    return Cell(text, 0 if _DASH.fullmatch(plain) else None)
