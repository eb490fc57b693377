"""`companion tables` and `companion export`."""

import sys
import time
from pathlib import Path

import click

from companion.cli.options import (
    address_option,
    base_url,
    data_option,
    port_option,
    require_database,
)
from companion.config import Config
from companion.reports.downloads import DOWNLOADS, SETTLEMENT
from companion.reports.games import reporter_of
from companion.reports.groups import table_file
from companion.reports.terminal import printable
from companion.reports.wording import state_of_play, title_of
from companion.scoring.basics.errors import CompanionError
from companion.scoring.basics.words import counted, listed
from companion.service.opened import key_in
from companion.service.services import Services
from companion.storage.schema import open_for_reading


@click.command()
@data_option
@port_option
@address_option
def tables(data: Path | None, port: int, address: str | None) -> None:
    """List the groups and the tables, with their links."""
    base = base_url(address, port)
    with open_for_reading(Config.from_environment(data)):
        services = Services()
        groups, failed_groups = services.groups.open_all()
        all_tables, failed_tables = services.tables.open_all()
    for key, reason in (failed_groups | failed_tables).items():
        click.echo(f"{key}: {reason}")
    names = {group.head.id: group.group.name for group in groups}
    for group in groups:
        size = counted(len(group.tables), "table")
        click.secho(printable(f"{group.group.name}: a group of {size}"), bold=True)
        click.echo(f"  Keep score: {base}/g/{group.key}")
        click.echo(f"  Watch:      {base}/g/{group.watch_key}")
    for table in all_tables:
        log, group_id = table.log, table.head.group_id
        where = f" In {names.get(group_id, 'a group')}." if group_id else ""
        day = time.strftime("%Y-%m-%d", time.localtime(log.last_event.at))
        click.secho(printable(f"{title_of(log.book)}: {listed(log.table.names)}"), bold=True)
        click.echo(printable(f"  {state_of_play(log.table)}. Last used {day}.{where}"))
        click.echo(f"  Keep score: {base}/t/{table.key}")
        click.echo(f"  Watch:      {base}/t/{table.watch_key}")
    if not (all_tables or groups or failed_groups or failed_tables):
        click.echo("There are no tables here yet.")


@click.command()
@click.argument("table")
@click.option(
    "--format",
    "file_format",
    type=click.Choice([download.format for download in DOWNLOADS]),
    default="record",
    help="The game record (the default), or a CSV file.",
)
@data_option
def export(table: str, file_format: str, data: Path | None) -> None:
    """Print a table. TABLE is either of its keys or links."""
    require_database(config := Config.from_environment(data))
    with open_for_reading(config):
        services = Services()
        opened = services.tables.open(key_in(table))
        group = services.groups.of_table(opened)
    book = opened.log.book
    download = next((d for d in reporter_of(book).downloads if d.format == file_format), None)
    if download is None:
        raise CompanionError(f"{book.game.title} has no {file_format}. Choose another --format.")
    if download is SETTLEMENT and group:
        click.echo("This is the list of the table's group, which covers all its games.", err=True)
    sys.stdout.buffer.write(
        table_file(download, opened.log, group.group if group else None, opened.head.number)
    )
