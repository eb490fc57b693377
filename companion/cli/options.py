"""The options that several commands share, and the links that the commands print."""

import re
from pathlib import Path

import click

from companion.config import DEFAULT_PORT, Config
from companion.network import lan_addresses
from companion.scoring.basics.errors import CompanionError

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


def require_database(config: Config) -> None:
    """Refuse a data folder that has no database, since its name is probably misspelt."""
    if not (config.database_url or config.sqlite_file.exists()):
        raise CompanionError(f"There is no database in {config.data}. Name its folder with --data.")


def base_url(address: str | None, port: int) -> str:
    """The start of every link. With no `--address`, its host is this computer's on the network."""
    host = address or next(iter(lan_addresses()), "127.0.0.1")
    return f"http://{host}:{port}"
