"""`companion score`, and reading a record from a file."""

import json
import sys
from pathlib import Path
from typing import NoReturn

import click

from companion.reports.terminal import inert, score_sheet
from companion.scoring.book import Book
from companion.scoring.errors import Refusal
from companion.scoring.limits import MAX_BYTES
from companion.scoring.summary import summary


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the summary as JSON.")
def score(file: str, as_json: bool) -> None:
    """Score the game record in FILE (- for standard input)."""
    book = read_book(file)
    if as_json:
        click.echo(json.dumps(summary(book), indent=2))
    else:
        lines = (click.style(line, bold=True) if bold else line for line, bold in score_sheet(book))
        click.echo("\n".join(lines))


def read_book(file: str) -> Book:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as stream:
            return Book.read(stream.read(MAX_BYTES + 1))
    except OSError as error:
        fail(f"{file}:1: Cannot read this file ({error.strerror}). Check its name.")
    except Refusal as refusal:
        fail(f"{file}:{refusal.line}: {refusal}")


def fail(message: str) -> NoReturn:
    click.echo(inert(message), err=True)
    sys.exit(1)
