"""`companion import`."""

import re
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from companion.cli.options import address_option, base_url, data_option, port_option
from companion.cli.score import is_copy_file, read_file
from companion.cli.sheets import SheetBooks, SheetFlags, sheet_options
from companion.config import Config
from companion.reports.terminal import printable
from companion.scoring.basics.errors import CompanionError
from companion.scoring.basics.names import spelling_key
from companion.scoring.basics.words import cited, counted
from companion.scoring.groups.decisions import MAX_GROUP_NAME, name_group
from companion.service.copies import import_copy
from companion.service.groups import Groups
from companion.service.imports import DatedGames, import_games
from companion.service.opened import OpenedGroup, key_in
from companion.service.services import Services
from companion.sheets.games.matching import names_in_group
from companion.storage.log_store import group_store, table_store
from companion.storage.schema import open_for_writing


@click.command("import")
@click.argument("file")
@click.option("--group", metavar="GROUP", help="The link of the group to add to, or its name.")
@sheet_options
@data_option
@port_option
@address_option
def import_(
    file: str, group: str | None, data: Path | None, port: int, address: str | None, **flags: Any
) -> None:
    """Make tables from the record, sheet or copy in FILE."""
    if is_copy_file(file):
        if group or any(flags.values()):
            raise CompanionError(
                f"{file} is a copy, which comes in as it was saved. Leave out those flags."
            )
        _import_copy_file(Path(file), Config.from_environment(data), base_url(address, port))
        return
    found, base = read_file(file, SheetFlags(**flags)), base_url(address, port)
    today = datetime.now().astimezone().date()
    with open_for_writing(Config.from_environment(data)):
        services = Services()
        tables, groups = services.tables, services.groups
        opened = _find_group(groups, group) if group else None
        if not isinstance(found, SheetBooks):
            opened = opened or (groups.create(name_group(group)) if group else None)
            table = groups.start_table(opened, found, today) if opened else tables.start(found)
            click.echo(f"{base}/t/{table.key}")
            return
        sheet = DatedGames(found.games, found.days)
        if not group:
            opened = sheet.likeliest(groups.open_all()[0])
        tables_before = set(opened.tables) if opened else set()
        into = opened or name_group(group or Path(file).stem[:MAX_GROUP_NAME])
        names = names_in_group(opened.group, sheet.games, sheet.known_to(opened)) if opened else {}
        opened = import_games(groups, into, sheet, found.renamed_books(names), today)
    for place, known in sorted(sheet.known_to(opened).items()):
        if place in found.books:
            click.echo(f"{base}/t/{opened.table_key(known.member.number)}")
            if known.has_changed and known.is_edited:
                game = f"{file}: The game at {found.games[place].hands[0].place}"
                click.echo(
                    printable(f"{game} has changed in the group too, which is kept."), err=True
                )
    added = counted(len(opened.tables.keys() - tables_before), "game")
    url = f"{base}/g/{opened.key}"
    click.echo(printable(f"Added {added} to the group {cited(opened.group.name)}: {url}"), err=True)


def _import_copy_file(file: Path, config: Config, base: str) -> None:
    with open_for_writing(config):
        keys = {head.key for head in (*table_store.heads(), *group_store.heads())}
        for imported in import_copy(file.read_bytes(), keys):
            pages = f"{base}/g" if imported.is_group else f"{base}/t"
            click.echo(f"{pages}/{imported.key}")
            if imported.other_key:
                other = f"{pages}/{imported.other_key}"
                click.echo(f"It went on differently here, so both are kept: {other}", err=True)


def _find_group(groups: Groups, text: str) -> OpenedGroup | None:
    """The group that has this link, key or name. None means that no group has the name yet."""
    if re.fullmatch(r"[A-Za-z0-9]{22}", key := key_in(text)) or key != text.strip():
        return groups.open(key)
    all_groups, _ = groups.open_all()
    named = [each for each in all_groups if spelling_key(each.group.name) == spelling_key(text)]
    if len(named) > 1:
        raise CompanionError(f"{len(named)} groups are called {cited(text)}. Give the link of one.")
    return named[0] if named else None
