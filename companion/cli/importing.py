"""`companion import`."""

import re
from pathlib import Path
from typing import Any

import click

from companion.cli.options import address_option, base_url, data_option, port_option
from companion.cli.score import is_copy_file, read_file
from companion.cli.sheets import SheetBooks, SheetFlags, sheet_options
from companion.config import Config
from companion.reports.groups import figures
from companion.reports.terminal import printable
from companion.reports.wording import day_words
from companion.scoring.basics.errors import CompanionError
from companion.scoring.basics.names import spelling_key
from companion.scoring.basics.words import cited, counted
from companion.scoring.groups.actions import NameGroup
from companion.scoring.groups.decisions import MAX_GROUP_NAME, name_group
from companion.service.copies import import_copy
from companion.service.groups import Groups
from companion.service.imports import Choice, DatedGames, KnownGame, SheetImport, Status
from companion.service.opened import OpenedGroup, key_in
from companion.service.services import Services
from companion.sheets.games.matching import names_in_group
from companion.storage.log_store import group_store, table_store
from companion.storage.schema import open_for_writing
from companion.web.forms.fields import today

_KEPT = {
    Status.SHORTER: "has fewer hands than in the group, whose version is kept.",
    Status.BOTH_CHANGED: "has changed in the group too, whose version is kept.",
}


@click.command("import")
@click.argument("file")
@click.option("--group", metavar="GROUP", help="The link of the group to add to, or its name.")
@click.option(
    "--if-unsure",
    type=click.Choice([choice.value for choice in Choice]),
    help="What to do with a sheet's game that the group may have already.",
)
@sheet_options
@data_option
@port_option
@address_option
def import_(
    file: str,
    group: str | None,
    if_unsure: str | None,
    data: Path | None,
    port: int,
    address: str | None,
    **flags: Any,
) -> None:
    """Make tables from the record, sheet or copy in FILE."""
    if is_copy_file(file):
        if group or if_unsure or any(flags.values()):
            raise CompanionError(
                f"{file} is a copy, which comes in as it was saved. Leave out those flags."
            )
        _import_copy_file(Path(file), Config.from_environment(data), base_url(address, port))
        return
    found, base = read_file(file, SheetFlags(**flags)), base_url(address, port)
    with open_for_writing(Config.from_environment(data)):
        services = Services()
        tables, groups = services.tables, services.groups
        opened = _find_group(groups, group) if group else None
        if not isinstance(found, SheetBooks):
            opened = opened or (groups.create(name_group(group)) if group else None)
            table = groups.start_table(opened, found, today()) if opened else tables.start(found)
            click.echo(f"{base}/t/{table.key}")
            return
        if not group:
            opened = DatedGames(found.games, found.days).likeliest(groups.open_all()[0])
        into = opened or name_group(group or Path(file).stem[:MAX_GROUP_NAME])
        _import_sheet(file, found, into, Choice(if_unsure) if if_unsure else None, services, base)


def _import_sheet(
    file: str,
    found: SheetBooks,
    into: OpenedGroup | NameGroup,
    if_unsure: Choice | None,
    services: Services,
    base: str,
) -> None:
    sheet = DatedGames(found.games, found.days)
    before = into if isinstance(into, OpenedGroup) else None
    matches = sheet.matches(before) if before else {}
    renames = names_in_group(before.group, found.games, matches) if before else {}
    known = sheet.known_to(services, before, matches, renames) if before else {}
    known = {index: each for index, each in sorted(known.items()) if index in found.books}

    def say(index: int, words: str) -> None:
        first = found.games[index].hands[0]
        click.echo(
            printable(f"{file}:{first.row}: Game {index + 1}, at {first.place}, {words}"), err=True
        )

    def choose(index: int, each: KnownGame) -> Choice | None:
        if index not in found.books:
            return Choice.SKIP
        return if_unsure if each.status is Status.UNSURE else None

    unsure = {index: each.match.member for index, each in known.items() if not each.usual_choice}
    if before and unsure and not if_unsure:
        for index, member in unsure.items():
            its = f"{day_words(member.day)} in {cited(before.group.name)}"
            say(index, f"may be the game of {its}: {figures(before.group, member)}.")
        raise CompanionError(
            "Nothing was added. Say --if-unsure replace to use the sheet's version, skip to keep"
            " the group's, or add if it is another game."
        )
    plan = SheetImport(sheet, renames, lambda index: found.book(index, renames), choose, today())
    opened = plan.into(services, into).opened
    for index, match in sorted(sheet.matches(opened).items()):
        if index in found.books:
            click.echo(f"{base}/t/{opened.table_key(match.member.number)}")
        if index in known and (words := _KEPT.get(known[index].status)):
            say(index, words)
    for name, person in renames.items():
        click.echo(printable(f"{file}: {cited(name)} is the group's {person}."), err=True)
    old = before.tables.keys() if before else set()
    added, removed = len(opened.tables.keys() - old), len(old - opened.tables.keys())
    words = f"Added {counted(added, 'game')} to the group {cited(opened.group.name)}"
    words += f", in place of {counted(removed, 'other version')}" if removed else ""
    click.echo(printable(f"{words}: {base}/g/{opened.key}"), err=True)


def _import_copy_file(file: Path, config: Config, base: str) -> None:
    with open_for_writing(config):
        keys = {head.key for head in (*table_store.heads(), *group_store.heads())}
        for imported in import_copy(file.read_bytes(), keys):
            pages = f"{base}/g" if imported.is_group else f"{base}/t"
            click.echo(f"{pages}/{imported.key}")
            if imported.other_key:
                other = f"{pages}/{imported.other_key}"
                click.echo(
                    f"Both were changed, so both are kept. This one has “(copy)” in its name, and"
                    f" the one that was here is {other}",
                    err=True,
                )


def _find_group(groups: Groups, text: str) -> OpenedGroup | None:
    """The group that has this link, key or name. None means that no group has the name yet."""
    if re.fullmatch(r"[A-Za-z0-9]{22}", key := key_in(text)) or key != text.strip():
        return groups.open(key)
    all_groups, _ = groups.open_all()
    named = [each for each in all_groups if spelling_key(each.group.name) == spelling_key(text)]
    if len(named) > 1:
        raise CompanionError(f"{len(named)} groups are called {cited(text)}. Give the link of one.")
    return named[0] if named else None
