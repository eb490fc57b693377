"""The `companion` command, with its subcommands in the modules of this folder.

A subcommand's module is imported only when that subcommand runs. So `companion score` and
`companion --help` never wait for Flask or SQLAlchemy to load.
"""

import io
import sys
from pkgutil import resolve_name
from typing import Any

import click
from colorama import just_fix_windows_console

from companion.reports.terminal import printable
from companion.scoring.basics.errors import CompanionError

SUBCOMMANDS = {
    "backup": ("backups:backup", "Copy everything to a new FILE, even while serving."),
    "demo": ("serve:demo", "Try a sample table of each game, a group and a club night."),
    "export": ("tables:export", "Print a table."),
    "import": ("importing:import_", "Make tables from the record, sheet or copy in FILE."),
    "restore": ("backups:restore", "Bring back what is missing from a backup FILE."),
    "score": ("score:score", "Score the record or sheet in FILE (- for standard input)."),
    "serve": ("serve:serve", "Run the app."),
    "tables": ("tables:tables", "List the groups and the tables, with their links."),
}
"""Each subcommand's `module:function`, and the first sentence of its help."""


class _LazyGroup(click.Group):
    """A group whose `commands` are placeholders, which are enough for `--help` to list them."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Import the subcommand that the arguments name."""
        name, _, rest = super().resolve_command(ctx, args)
        return name, resolve_name(f"{__name__}.{SUBCOMMANDS[name][0]}") if name else None, rest

    def invoke(self, ctx: click.Context) -> Any:
        """Run a subcommand. If it fails, print one line on standard error and exit with 1."""
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            message = str(error)
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # Click exits quietly when a pipe is closed.
                raise
            what = f"use {error.filename}" if error.filename else "go on"
            message = f"Cannot {what} ({error.strerror or error}). Put that right, and try again."
        click.echo(printable(message), err=True)
        sys.exit(1)


@click.group(
    cls=_LazyGroup,
    commands=[click.Command(name, help=summary) for name, (_, summary) in SUBCOMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="companion", message="%(package)s %(version)s")
def main() -> None:
    """Keep score and referee Queen Nazareen and Hearts, played with real cards."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A pipe on Windows cannot encode a suit symbol.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    just_fix_windows_console()  # It would print the codes for bold and for colours as they are.
