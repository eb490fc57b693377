"""The `companion` command. Flask is imported only by the commands that need it."""

import io
import sys

import click

from companion.cli.data import backup, export, restore, tables
from companion.cli.importing import import_
from companion.cli.score import score
from companion.cli.serve import demo, serve


@click.group(
    commands=[serve, demo, score, tables, export, import_, backup, restore],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="companion", message="%(package)s %(version)s")
def main() -> None:
    """Keep score and referee Queen Nazareen and Hearts, played with real cards."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A pipe on Windows could not take a suit symbol.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
