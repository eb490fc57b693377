"""From a line to its words, quoted names and separators."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from companion.scoring.errors import Unreadable
from companion.scoring.names import fold

QUOTED = r'"(?:[^"]|"")*+"|["“„”](?:[^"“”]|["“”]{2})*+["“”]'
SEPARATORS = (",", ";")
_TOKEN = re.compile(rf"(?P<comment>#.*)|(?P<quoted>{QUOTED})|[,;:]|[^\s,;:#]+")


class Token(NamedTuple):
    key: str
    """Its folded spelling; a quoted one keeps its quotes, and so is never a word of the grammar."""
    text: str
    spaced: bool
    """Whether white space came before it."""

    @property
    def is_quoted(self) -> bool:
        return self.key.startswith('"')


Tokens = Sequence[Token]


def tokenize(line: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(line):
        text, spaced = match[0], line[match.start() - 1 : match.start()].isspace()
        if match["comment"]:
            break
        if match["quoted"]:
            tokens.append(Token(f'"{fold(unquoted(text))}"', text, spaced))
        elif (key := fold(text)).startswith('"'):
            raise Unreadable("A quotation mark is opened and never closed. Add the closing one.")
        elif key:
            tokens.append(Token(key, text, spaced))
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
    return "".join(f" {token.text}" if token.spaced else token.text for token in tokens).strip()


def as_name(tokens: Tokens) -> str:
    is_quoted = len(tokens) == 1 and tokens[0].is_quoted
    return unquoted(tokens[0].text) if is_quoted else as_typed(tokens)


def unquoted(text: str) -> str:
    if text[0] == text[-1] == '"':
        return text[1:-1].replace('""', '"')
    return re.sub('["“”]{2}', '"', text[1:-1])


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
