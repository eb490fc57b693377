"""One cell of a sheet, and what its text may mean."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from companion.reports.downloads import unescape_formula

_NUMBER = re.compile(r"([-+−–]?) ?(\d{1,6})(?:[.,]0{1,2}|\.0{4,})?\s*[*!†?]*")
_DASH = re.compile(r"[-‐‑‒–—―−]+")
_NOTHING = re.compile(r"(?i)|n/?a|#n/a|nan|null|none")
_LABEL = re.compile(
    r"(?i)(?<![a-z])(?:hands?|rounds?|rnd|deal(?:er|s)?|games?|match|totals?|sum|check(?:sum)?|date|"
    r"diff\w*|error|moons?|queens?|notes?|comments?|pass\w*|no|nr|num\w*|id|winner|loser|points?|pts|"
    r"scores?|players?|name|seat|hearts|remaining|left)(?![a-z])|^#$"
)


class Cell(NamedTuple):
    """A cell's text, and its value if the text is a whole number. A dash has the value 0."""

    text: str = ""
    number: int | None = None

    @property
    def is_blank(self) -> bool:
        """Whether the cell is empty, or holds a placeholder such as `N/A`."""
        return bool(_NOTHING.fullmatch(self.text))

    @property
    def is_word(self) -> bool:
        """Whether the cell holds any text other than a whole number."""
        return self.number is None and not self.is_blank

    @property
    def is_dash(self) -> bool:
        """Whether the cell holds only a dash, which people write for no points."""
        return bool(_DASH.fullmatch(self.text))

    @property
    def is_fraction(self) -> bool:
        """Whether the cell holds a number with decimals, such as `7.5`."""
        return self.number is None and bool(re.fullmatch(r"-?\d*[.,]\d+%?", self.text))

    @property
    def may_be_a_score(self) -> bool:
        """Whether the cell holds text that may stand for a score, such as `23 Q` or `moon`."""
        return self.is_word and bool(
            re.fullmatch(r"(?i)-?\d\d?(?!st|nd|rd|th) ?[^\d]{1,7}|(shot )?moon!*", self.text)
        )

    @property
    def begins_with_a_number(self) -> bool:
        """Whether the cell holds a small number and a little more, such as `13+2` or `6 (21)`."""
        is_short = re.fullmatch(r"-?\d{1,3}\D.{0,7}", self.text)
        return self.is_word and bool(is_short) and not self.is_ranking

    @property
    def is_ranking(self) -> bool:
        """Whether the cell says where a player finished, such as `2nd`."""
        return bool(re.fullmatch(r"(?i)=?\d(st|nd|rd|th)=?|first|second|third|last", self.text))

    @property
    def is_label(self) -> bool:
        """Whether the cell looks like a heading such as `Round` or `Total`, and not a name."""
        return bool(_LABEL.search(self.text))


@lru_cache(maxsize=4096)
def read_cell(text: str) -> Cell:
    """Parse a cell's text. A whole number may be written as `13`, `13.0` or `13*`."""
    text = " ".join(unescape_formula(text).split())
    plain = unicodedata.normalize("NFKC", text).strip("'\ufeff\u200b")
    if found := _NUMBER.fullmatch(plain):
        return Cell(text, int(found[2]) * (1 if found[1] in ("", "+") else -1))
    return Cell(text, 0 if _DASH.fullmatch(plain) else None)
