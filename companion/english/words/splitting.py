"""Splits typed or dictated text into words."""

import re
import unicodedata
from typing import NamedTuple

_SYMBOLS = str.maketrans(
    dict(zip("♣♦♠♥♧♢♤♡", (" c ", " d ", " s ", " h ") * 2, strict=True))
    | {
        "’": "'",
        "‘": "'",
        "−": "-",
        "–": "-",
        "—": ",",
        "…": ",",
        "\n": ",",
        "&": " and ",
        "→": ">",
    }
)
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})
_WORD = re.compile(
    r"\d+(?:st|nd|rd|th)\b|\d+\.\d+(?![.\d])|\d+|[^\W\d_]+(?:'[^\W\d_]+)*|(?<![\w-])-(?=\d)"
    r"|(?<=\s)-(?=\s)|[^\w\s'\"“”*=-]"
)
_PAUSES = frozenset(".,;!()/|")


class Word(NamedTuple):
    """One word. `plain` is in lower case, with no accents or apostrophes."""

    plain: str
    typed: str


def words_in(text: str) -> list[Word]:
    """The words of a text. Each pause becomes a comma. The endings 's, 'd and 're are dropped."""
    words: list[Word] = []
    text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").translate(_SYMBOLS)
    text = re.sub(r"[£$€](\d{1,4})\.(\d\d)\b", lambda sum: f"{int(sum[1] + sum[2])} cents", text)
    text = re.sub(r"(?<=[A-Za-z]{3})(?<![Ff]or)(got|scored|took|QS)\b", r" \1", text)
    for found in _WORD.finditer(text):
        typed = found[0]
        if typed in _PAUSES or (typed == "-" and text[found.end()].isspace()):
            words += [Word(",", ",")] if words and words[-1].plain != "," else []
            continue
        stem, _, ending = typed.rpartition("'")
        if stem and ending.lower() in ("s", "d", "ll", "re") and typed.lower() != "we'll":
            words.append(Word(_plain(stem), stem))
            words += [Word("shall", "")] if ending.lower() == "ll" else []
        else:
            words.append(Word(_plain(typed), typed))
    return [word for word in words if word.plain]


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_UNACCENTED))
    return "".join(char for char in letters if char != "'" and not unicodedata.combining(char))
