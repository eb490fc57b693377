"""From text to its lines, and from a line to its words, quoted names and separators."""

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
"""More than any entry or header line can have, and few enough to be read at once."""


class Token(NamedTuple):
    """A word, a quoted name or a separator."""

    key: str
    """The folded spelling. A quoted name keeps its quotes, so it is never a word of the grammar."""
    text: str
    spaced: bool
    """Whether white space came before it."""

    @property
    def is_quoted(self) -> bool:
        """Whether the token was written in quotation marks."""
        return self.key.startswith('"')


Tokens = Sequence[Token]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of a text with any line ending, counted from 1, but for those that say nothing."""
    lines = enumerate(_LINE_END.split(text.replace("\ufeff", "")), 1)
    return ((number, line) for number, line in lines if line and not _BLANK.fullmatch(line))


def tokens_in(line: str) -> Iterator[Token]:
    """The tokens of one line, up to any comment. A run of separators is one."""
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
    """The tokens of a line that is read as a whole."""
    return within_limit(list(islice(tokens_in(line), MOST_WORDS + 1)))


def within_limit(tokens: list[Token]) -> list[Token]:
    """The tokens, unless they are too many to be one entry."""
    if len(tokens) > MOST_WORDS:
        raise OverLimit(
            f"No entry or header line has over {MOST_WORDS:,} words. Look for missing line ends."
        )
    return tokens


def split(tokens: Tokens) -> list[Tokens]:
    """The parts between separators. A stray separator makes no part."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.key in SEPARATORS:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def as_typed(tokens: Tokens) -> str:
    """The tokens as their writer put them."""
    return "".join(f" {token.text}" if token.spaced else token.text for token in tokens).strip()


def as_name(tokens: Tokens) -> str:
    """The name that the tokens spell, without any quotes around it."""
    is_quoted = len(tokens) == 1 and tokens[0].is_quoted
    return unquoted(tokens[0].text) if is_quoted else as_typed(tokens)


def unquoted(text: str) -> str:
    """What stands inside straight or curly quotes."""
    if text[0] == text[-1] == '"':
        return text[1:-1].replace('""', '"')
    return re.sub('["“”]{2}', '"', text[1:-1])


def quoted(text: str) -> str:
    """The text in quotes, with any inside it doubled."""
    return '"' + text.replace('"', '""') + '"'
