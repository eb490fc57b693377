"""The commands that list, move and back up stored tables."""

import re
import sys
import time
from pathlib import Path

import click

from companion.cli.score import fail, read_book
from companion.cli.setup import data_option, opened, port_option, table_link
from companion.config import Config
from companion.network import lan_address
from companion.reports.downloads import DOWNLOADS, downloads_for
from companion.reports.terminal import inert
from companion.scoring.words import counted, listed

_file = click.Path(path_type=Path, readable=False)


@click.command()
@data_option
@port_option
def tables(data: Path | None, port: int) -> None:
    """List the tables, with their links."""
    from companion.reports.wording import state_of_play, title_of

    host = lan_address() or "127.0.0.1"
    with opened(Config.from_environment(data)) as stored:
        every_table = list(stored.every_table())
    for table in every_table:
        log = table.log
        day = time.strftime("%Y-%m-%d", time.localtime(log.last_event.at))
        click.secho(inert(f"{title_of(log.book)}: {listed(log.table.names)}"), bold=True)
        click.echo(inert(f"  {state_of_play(log.table)}. Last used {day}."))
        click.echo(f"  Keep score: {table_link(host, port, table.key)}")
        click.echo(f"  Watch:      {table_link(host, port, table.watch_key)}")
    if not every_table:
        click.echo("There are no tables here yet.")


@click.command()
@click.argument("table")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(DOWNLOADS)),
    default="record",
    help="The game record (the default), or a CSV file.",
)
@data_option
def export(table: str, form: str, data: Path | None) -> None:
    """Print a table. TABLE is either of its keys or links."""
    in_link = re.search(r"/t/(\w+)", table)
    with opened(Config.from_environment(data)) as stored:
        book = stored.open(in_link[1] if in_link else table).log.book
    download = downloads_for(book.header.game).get(form)
    if download is None:
        fail(f"{book.header.game.title} has no {form}. Choose another --format.")
    sys.stdout.buffer.write(download.content(book))


@click.command("import")
@click.argument("file")
@data_option
@port_option
def import_(file: str, data: Path | None, port: int) -> None:
    """Make a table from the record in FILE, and print its link."""
    book = read_book(file)
    with opened(Config.from_environment(data)) as stored:
        click.echo(table_link(lan_address() or "127.0.0.1", port, stored.start(book).key))


@click.command()
@click.argument("file", type=_file)
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy all tables to a new FILE, even while serving."""
    from companion.storage.backup import back_up

    config = Config.from_environment(data)
    if file.exists():
        fail(f"{file} exists already, and a backup overwrites nothing. Choose another name.")
    if not (config.database_url or config.sqlite_file.exists()):
        fail(f"There is no database in {config.data} to back up. Name its folder with --data.")
    with opened(config) as stored:
        try:
            back_up(stored.store.database, file)
        except OSError as error:
            fail(f"Cannot write {file} ({error.strerror}). Choose another place.")
    click.echo(inert(f"Backed up to {file}. It holds every table's key, so keep it private."))


@click.command()
@click.argument("file", type=_file)
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Bring back what is missing from a backup FILE."""
    from companion.storage import backup as backups

    if not file.is_file():
        fail(f"There is no file {file}. Check its name.")
    with opened(Config.from_environment(data)) as stored:
        fates = backups.restore(stored.store.database, file)
    click.echo(f"Restored {counted(fates[backups.Fate.RESTORED], 'table')}.")
    if current := fates[backups.Fate.CURRENT]:
        click.echo(f"Left {counted(current, 'table')} alone: the backup has nothing newer.")
    if diverged := fates[backups.Fate.DIVERGED]:
        fail(
            f"Left {counted(diverged, 'table')} alone that went on differently here. To see the"
            " backup's version, restore into an empty folder with --data."
        )
