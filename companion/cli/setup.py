"""What the commands that use a database share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.score import fail
from companion.config import DEFAULT_PORT, Config
from companion.network import lan_addresses

if TYPE_CHECKING:
    from companion.service.tables import Service

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="The folder for the database and the secret.",
)
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"The server's port.  [default: {DEFAULT_PORT}]",
)


def _check_address(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", text):
        raise click.BadParameter(
            "Give just an address or a name, like 192.168.1.20 or laptop.local"
        )
    return text


address_option = click.option(
    "--address",
    metavar="HOST",
    callback=_check_address,
    help="The address at which phones reach this computer, for links and QR codes.",
)


@contextmanager
def connect(config: Config, only_reads: bool = False) -> Iterator["Service"]:
    """Open the database for the length of a command."""
    # Imported here so that `companion score` never loads Flask or SQLAlchemy.
    from companion.service.tables import Service
    from companion.storage.schema import open_for_reading, open_for_writing

    with (open_for_reading if only_reads else open_for_writing)(config):
        yield Service()


def require_database(config: Config) -> None:
    """Refuse a folder that has none, which is likelier to be misspelt than empty."""
    if not (config.database_url or config.sqlite_file.exists()):
        fail(f"There is no database in {config.data}. Name its folder with --data.")


def host_for(address: str | None) -> str:
    """The address to put in links."""
    return address or next(iter(lan_addresses()), "127.0.0.1")


def table_url(host: str, port: int, key: str) -> str:
    """The address of a table's page."""
    return f"http://{host}:{port}/t/{key}"


def group_url(host: str, port: int, key: str) -> str:
    """The address of a group's page."""
    return f"http://{host}:{port}/g/{key}"
