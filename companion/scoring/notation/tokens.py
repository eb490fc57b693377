"""Splitting text into lines, and a line into tokens: words, quoted names and separators."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from companion.scoring.basics.errors import OverLimit, Unreadable
from companion.scoring.basics.names import spelling_key

QUOTED = r'"(?:[^"]|"")*+"|["“„”](?:[^"“”]|["“”]{2})*+["“”]'
SEPARATORS = (",", ";")
_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029\x85]")
_BLANK = re.compile(r"[\s,;]*+(#.*)?")
_TOKEN = re.compile(
    rf"(?P<comment>#.*)|(?P<quoted>{QUOTED})|(?P<separator>[,;])(?:\s*+[,;])*+|:|[^\s,;:#]+"
)
MOST_WORDS = 2000
"""The limit on the words of one entry or header line, far above what a valid one has."""


class Token(NamedTuple):
    """A word, a quoted name or a separator."""

    key: str
    """The `spelling_key`. A quoted name keeps its quotes, so it never equals a keyword."""
    text: str
    spaced: bool
    """Whether white space came before the token."""

    @property
    def is_quoted(self) -> bool:
        """Whether the token was written in quotation marks."""
        return self.key.startswith('"')


Tokens = Sequence[Token]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of a text with their numbers from 1, without blank lines and comment lines."""
    lines = enumerate(_LINE_END.split(text.replace("\ufeff", "")), 1)
    return ((number, line) for number, line in lines if line and not _BLANK.fullmatch(line))


def tokens_in(line: str) -> Iterator[Token]:
    """The tokens of one line, up to any comment. Several separators in a row give one token."""
    last = ""
    for match in _TOKEN.finditer(line):
        if match.lastgroup == "comment":
            break
        text = match["separator"] or match[0]
        key = f'"{spelling_key(unquoted(text))}"' if match["quoted"] else _word_key(text)
        if key and not (key in SEPARATORS and last in SEPARATORS):
            yield Token(last := key, text, line[match.start() - 1 : match.start()].isspace())


def _word_key(word: str) -> str:
    key = word.lower() if word.isascii() and word.isalnum() else spelling_key(word)
    if key.startswith('"'):
        raise Unreadable("A quotation mark is opened and never closed. Add the closing one.")
    return key


def tokenize(line: str) -> list[Token]:
    """All the tokens of a header line. Raises OverLimit if there are too many."""
    return within_limit(list(islice(tokens_in(line), MOST_WORDS + 1)))


def within_limit(tokens: list[Token]) -> list[Token]:
    """Return the tokens, or raise OverLimit if they are too many for one entry."""
    if len(tokens) > MOST_WORDS:
        raise OverLimit(
            f"No entry or header line has over {MOST_WORDS:,} words. Look for missing line ends."
        )
    return tokens


def split(tokens: Tokens) -> list[Tokens]:
    """Split tokens at the separators, leaving out empty parts."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.key in SEPARATORS:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def as_typed(tokens: Tokens) -> str:
    """Join tokens into text, with spaces where the writer had them."""
    return "".join(f" {token.text}" if token.spaced else token.text for token in tokens).strip()


def as_name(tokens: Tokens) -> str:
    """The name that the tokens spell, without any quotes around it."""
    is_quoted = len(tokens) == 1 and tokens[0].is_quoted
    return unquoted(tokens[0].text) if is_quoted else as_typed(tokens)


def unquoted(text: str) -> str:
    """The text inside straight or curly quotes, with doubled quotes made single."""
    if text[0] == text[-1] == '"':
        return text[1:-1].replace('""', '"')
    return re.sub('["“”]{2}', '"', text[1:-1])


def quoted(text: str) -> str:
    """The text in double quotes, with any double quote inside it doubled."""
    return '"' + text.replace('"', '""') + '"'
