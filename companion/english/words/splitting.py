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
    r"|(?<=\s)-(?=\s)|[^\w\s'\"“”*=\u200d\u2600-\u27bf\U0001f300-\U0001faff-]"
)
_PAUSES = frozenset(".,;!()/|")


class Word(NamedTuple):
    """One word. `plain` is in lower case, with no accents or apostrophes."""

    plain: str
    typed: str


def words_in(text: str) -> list[Word]:
    """The words of a text. Each pause is a plain comma. Emoji, 's, 'd and 're are dropped."""
    words: list[Word] = []
    text = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").translate(_SYMBOLS)
    text = re.sub(r"(?<=[A-Za-z]{3})(?<![Ff]or)(got|scored|took|QS)\b", r" \1", text)
    text = re.sub(r"(?<=\d),(?=\d\d ?€)", ".", text)
    for found in _WORD.finditer(text):
        typed = found[0]
        is_dash = typed == "-" and text[found.end()].isspace()
        if (
            is_dash
            and words
            and words[-1].plain.isalpha()
            and text[found.end() :].strip()[:1].isdigit()
        ):
            continue  # `Ann - 5`
        if typed in _PAUSES or is_dash:
            words += [Word(",", typed)] if words and words[-1].plain != "," else []
            continue
        if typed == "?":
            words = words[:-1] if words and words[-1].plain == "," else words
            words += [Word("?", "?"), Word(",", ".")]
            continue
        stem, _, ending = typed.rpartition("'")
        if (
            stem
            and ending.lower() in ("s", "d", "ll", "re")
            and typed.lower() not in ("we'll", "that's")
        ):
            words.append(Word(_plain(stem), stem))
            words += [Word("shall", "")] if ending.lower() == "ll" else []
        else:
            words.append(Word(_plain(typed), typed))
    return [word for word in words if word.plain]


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_UNACCENTED))
    return "".join(char for char in letters if char != "'" and not unicodedata.combining(char))
