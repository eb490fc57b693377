"""What the commands that use a database share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.score import fail
from companion.config import DEFAULT_PORT, Config, SetupError
from companion.scoring.errors import Refusal

if TYPE_CHECKING:
    from companion.tables import Tables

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


@contextmanager
def opened(config: Config) -> Iterator["Tables"]:
    """The tables, with any failure turned into one line and exit status 1."""
    from companion.storage.errors import StorageError
    from companion.tables import NoSuchTable
    from companion.web.app import build_app, tables_of

    try:
        tables = tables_of(build_app(config))
        try:
            yield tables
        finally:
            tables.store.database.engine.dispose()
    except (SetupError, StorageError, NoSuchTable, Refusal) as error:
        fail(str(error))


def table_link(host: str, port: int, key: str) -> str:
    return f"http://{host}:{port}/t/{key}"
