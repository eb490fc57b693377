"""What the commands that use a database share."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.score import fail
from companion.config import DEFAULT_PORT, Config, SetupError
from companion.network import lan_addresses
from companion.scoring.basics.errors import Refusal
from companion.scoring.formats.rows import Unloadable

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
def explained() -> Iterator[None]:
    """Turn any failure of the set-up or the database into one line and exit status 1."""
    # Imported here so that `companion score` never loads SQLAlchemy.
    from companion.service.keys import NoSuchTable
    from companion.storage.errors import StorageError

    try:
        yield
    except (SetupError, StorageError, NoSuchTable, Unloadable, Refusal) as error:
        fail(str(error))


@contextmanager
def connect(config: Config, only_reads: bool = False) -> Iterator["Service"]:
    """Open the database for the length of a command."""
    from companion.service.tables import Service

    with explained(), closing(Service.connect(config, only_reads)) as service:
        yield service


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
