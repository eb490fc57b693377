"""One cell of a sheet, and what its text may mean."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from companion.reports.downloads import unescape_formula

_NUMBER = re.compile(r"([-+−–]?) ?(\d{1,6})(?:[.,]0{1,2}|\.0{4,})?\s*[*!†?]*")
_SCIENTIFIC = re.compile(r"(?i)[-+]?\d(?:[.,]\d+)?e[-+]?0?[0-5]")
_DASH = re.compile(r"[-‐‑‒–—―−]+")
_NOTHING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none"})
_FRACTION = re.compile(r"-?\d*[.,]\d+%?")
_MARKED_SCORE = re.compile(r"(?i)-?\d\d?(?!st|nd|rd|th) ?[^\d]{1,7}|(shot )?moon!*")
_NUMBER_AND_MORE = re.compile(r"-?\d{1,3}\D.{0,7}")
_RANKING = re.compile(r"(?i)=?\d(st|nd|rd|th)=?|first|second|third|last")
_LABEL = re.compile(
    r"(?i)(?<![a-z])(?:hands?|rounds?|rnd|deal(?:er|s)?|games?|match|totals?|sum|check(?:sum)?|date|"
    r"diff\w*|error|moons?|queens?|notes?|comments?|pass\w*|no|nr|num\w*|id|winner|loser|points?|pts|"
    r"scores?|players?|name|seat|hearts|remaining|left)(?![a-z])|^#$"
)


class Cell(NamedTuple):
    """A cell's text, and its value if the text is a whole number. A dash has the value 0."""

    text: str = ""
    number: int | None = None
    is_word: bool = False
    """Whether the cell holds any text other than a whole number or a placeholder such as `N/A`."""

    @property
    def is_dash(self) -> bool:
        """Whether the cell holds only a dash, which people write for no points."""
        return bool(_DASH.fullmatch(self.text))

    @property
    def is_fraction(self) -> bool:
        """Whether the cell holds a number with decimals, such as `7.5`."""
        return self.number is None and bool(_FRACTION.fullmatch(self.text))

    @property
    def may_be_a_score(self) -> bool:
        """Whether the cell holds text that may stand for a score, such as `23 Q` or `moon`."""
        return self.is_word and bool(_MARKED_SCORE.fullmatch(self.text))

    @property
    def begins_with_a_number(self) -> bool:
        """Whether the cell holds a small number and a little more, such as `13+2` or `6 (21)`."""
        is_short = self.is_word and bool(_NUMBER_AND_MORE.fullmatch(self.text))
        return is_short and not (self.is_ranking or self.is_fraction)

    @property
    def is_ranking(self) -> bool:
        """Whether the cell says where a player finished, such as `2nd`."""
        return bool(_RANKING.fullmatch(self.text))

    @property
    def is_label(self) -> bool:
        """Whether the cell looks like a heading such as `Round` or `Total`, and not a name."""
        return bool(_LABEL.search(self.text))


@lru_cache(maxsize=4096)
def read_cell(text: str) -> Cell:
    """Parse a cell's text. A whole number may be written as `13`, `13.0`, `13*` or `1.3E+01`."""
    text = " ".join(unescape_formula(text).split())
    plain = unicodedata.normalize("NFKC", text).strip("'\ufeff\u200b")
    if found := _NUMBER.fullmatch(plain):
        return Cell(text, int(found[2]) * (1 if found[1] in ("", "+") else -1))
    if _SCIENTIFIC.fullmatch(plain) and not (number := Decimal(plain.replace(",", "."))) % 1:
        return Cell(text, int(number))
    if _DASH.fullmatch(plain):
        return Cell(text, 0)
    return Cell(text, is_word=text.lower() not in _NOTHING)
