"""The `companion` command. Flask is imported only by the commands that need it."""

import io
import sys
from typing import Any

import click

from companion.cli.data import backup, export, restore, tables
from companion.cli.importing import import_
from companion.cli.score import fail, score
from companion.cli.serve import demo, serve
from companion.scoring.basics.errors import CompanionError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Run a command. Whatever stops it ends as one line and exit status 1."""
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            fail(str(error))
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # Click ends quietly when its reader has gone.
                raise
            what = f"use {error.filename}" if error.filename else "go on"
            fail(f"Cannot {what} ({error.strerror or error}). Put that right, and try again.")


@click.group(
    cls=_Commands,
    commands=[serve, demo, score, tables, export, import_, backup, restore],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="companion", message="%(package)s %(version)s")
def main() -> None:
    """Keep score and referee Queen Nazareen and Hearts, played with real cards."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A pipe on Windows could not take a suit symbol.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
