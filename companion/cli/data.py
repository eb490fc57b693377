"""The commands that list, move and back up stored tables."""

import sys
import time
from pathlib import Path

import click

from companion.cli.score import fail
from companion.cli.setup import (
    address_option,
    connect,
    data_option,
    group_url,
    host_for,
    port_option,
    require_database,
    table_url,
)
from companion.config import Config
from companion.files import is_database
from companion.reports.downloads import DOWNLOADS, SETTLEMENT
from companion.reports.games import reporter_of
from companion.reports.terminal import printable
from companion.reports.wording import state_of_play, title_of
from companion.scoring.basics.words import counted, listed

_file = click.Path(path_type=Path, readable=False)


@click.command()
@data_option
@port_option
@address_option
def tables(data: Path | None, port: int, address: str | None) -> None:
    """List the groups and the tables, with their links."""
    from companion.service.groups import Groups
    from companion.service.links import opened

    host = host_for(address)
    with connect(Config.from_environment(data), only_reads=True) as service:
        groups, lost_groups = opened(Groups(service).open_all())
        links, lost_tables = opened(service.open_all())
    for unopened in (*lost_groups, *lost_tables):
        click.echo(f"{unopened.key}: {unopened.failure}")
    names = {link.head.id: link.group.name for link in groups}
    for group in groups:
        size = counted(len(group.tables), "table")
        click.secho(printable(f"{group.group.name}: a group of {size}"), bold=True)
        click.echo(f"  Keep score: {group_url(host, port, group.key)}")
        click.echo(f"  Watch:      {group_url(host, port, group.watch_key)}")
    for link in links:
        log = link.log
        where = f" In {names.get(link.member.group_id, 'a group')}." if link.member else ""
        day = time.strftime("%Y-%m-%d", time.localtime(log.last_event.at))
        click.secho(printable(f"{title_of(log.book)}: {listed(log.table.names)}"), bold=True)
        click.echo(printable(f"  {state_of_play(log.table)}. Last used {day}.{where}"))
        click.echo(f"  Keep score: {table_url(host, port, link.key)}")
        click.echo(f"  Watch:      {table_url(host, port, link.watch_key)}")
    if not (links or groups or lost_groups or lost_tables):
        click.echo("There are no tables here yet.")


@click.command()
@click.argument("table")
@click.option(
    "--format",
    "form",
    type=click.Choice([download.format for download in DOWNLOADS]),
    default="record",
    help="The game record (the default), or a CSV file.",
)
@data_option
def export(table: str, form: str, data: Path | None) -> None:
    """Print a table. TABLE is either of its keys or links."""
    from companion.service.keys import key_in

    require_database(config := Config.from_environment(data))
    with connect(config, only_reads=True) as service:
        link = service.open(key_in(table))
    book = link.log.book
    download = next((d for d in reporter_of(book).downloads if d.format == form), None)
    if download is None:
        fail(f"{book.game.title} has no {form}. Choose another --format.")
    if download is SETTLEMENT and link.member:
        click.echo("This leaves out the payments of the table's group. Settle up there.", err=True)
    sys.stdout.buffer.write(download.content(book))


@click.command()
@click.argument("file", type=_file)
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy everything to a new FILE, even while serving."""
    from companion.storage.transfer.backup import back_up

    config = Config.from_environment(data)
    if file.exists():
        fail(f"{file} exists already, and a backup overwrites nothing. Choose another name.")
    require_database(config)
    try:
        back_up(config, file)
    except OSError as error:
        fail(f"Cannot write {file} ({error.strerror}). Choose another place.")
    click.echo(printable(f"Backed up to {file}. It holds every key, so keep it private."))


@click.command()
@click.argument("file", type=_file)
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Bring back what is missing from a backup FILE."""
    from companion.storage.schema import open_for_writing
    from companion.storage.transfer import backup as backups
    from companion.storage.transfer.merge import MergeOutcome

    if not file.is_file():
        fail(f"There is no file {file}. Check its name.")
    with file.open("rb") as stream:
        if not is_database(stream.read(16)):
            fail(f"{file} is not a Companion backup. For other files, use `companion import FILE`.")
    with open_for_writing(Config.from_environment(data)) as app:
        fates = backups.restore(app, file)
    counts = {
        outcome: _tables_and_groups(fates.tables[outcome], fates.groups[outcome])
        for outcome in MergeOutcome
    }
    click.echo(f"Restored {counts[MergeOutcome.ADDED] or '0 tables'}.")
    if fates.loose:
        click.echo(
            f"{counted(len(fates.loose), 'table')} had left a group since, and stayed out. To put"
            " one back, paste its link from `companion tables` under the group's Add a table."
        )
    if current := counts[MergeOutcome.UP_TO_DATE]:
        click.echo(f"Left {current} alone: the backup has nothing newer.")
    if diverged := counts[MergeOutcome.DIVERGED]:
        fail(
            f"Left {diverged} alone that went on differently here. To see the backup's version,"
            " restore into an empty folder with --data."
        )


def _tables_and_groups(tables: int, groups: int) -> str:
    return listed(counted(n, what) for n, what in ((tables, "table"), (groups, "group")) if n)
