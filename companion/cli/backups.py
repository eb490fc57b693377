"""`companion backup` and `companion restore`."""

from pathlib import Path

import click

from companion.cli.options import data_option, require_database
from companion.config import Config
from companion.files import is_database
from companion.reports.terminal import printable
from companion.scoring.basics.errors import CompanionError
from companion.scoring.basics.words import counted, listed
from companion.storage.schema import open_for_writing
from companion.storage.transfer import backup as backups
from companion.storage.transfer.merge import MergeOutcome

_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("file", type=_FILE)
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy everything to a new FILE, even while serving."""
    config = Config.from_environment(data)
    if file.exists():
        raise CompanionError(
            f"{file} exists already, and a backup overwrites nothing. Choose another name."
        )
    require_database(config)
    try:
        backups.back_up(config, file)
    except OSError as error:
        raise CompanionError(
            f"Cannot write {file} ({error.strerror}). Choose another place."
        ) from None
    click.echo(printable(f"Backed up to {file}. It holds every key, so keep it private."))


@click.command()
@click.argument("file", type=_FILE)
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Bring back what is missing from a backup FILE."""
    if not file.is_file():
        raise CompanionError(f"There is no file {file}. Check its name.")
    with file.open("rb") as stream:
        if not is_database(stream.read(16)):
            raise CompanionError(
                f"{file} is not a Companion backup. For other files, use `companion import FILE`."
            )
    with open_for_writing(Config.from_environment(data)) as app:
        restored = backups.restore(app, file)
    counts = {
        outcome: _tables_and_groups(restored.tables[outcome], restored.groups[outcome])
        for outcome in MergeOutcome
    }
    click.echo(f"Restored {counts[MergeOutcome.ADDED] or '0 tables'}.")
    if restored.left_out:
        click.echo(
            f"{counted(restored.left_out, 'table')} had left a group since, and stayed out. To put"
            " one back, paste its link from `companion tables` under the group's Add a table."
        )
    if up_to_date := counts[MergeOutcome.UP_TO_DATE]:
        click.echo(f"Left {up_to_date} alone: the backup has nothing newer.")
    if diverged := counts[MergeOutcome.DIVERGED]:
        raise CompanionError(
            f"Left {diverged} alone that went on differently here. To see the backup's version,"
            " restore into an empty folder with --data."
        )


def _tables_and_groups(tables: int, groups: int) -> str:
    return listed(counted(n, what) for n, what in ((tables, "table"), (groups, "group")) if n)
