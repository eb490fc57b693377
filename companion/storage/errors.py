"""Database errors, with messages that tell the user what to do."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from companion.scoring.basics.errors import CompanionError

_LOCKED = "The database is locked by another program. Close that program, and try again."
_URL = "COMPANION_DATABASE_URL"
# The first pattern that is found in the driver's error chooses the message.
_MESSAGES = {
    "password authentication failed|no password supplied": (
        f"PostgreSQL refuses the user name or password. Check them in {_URL}."
    ),
    'database ".*" does not exist': (
        f"PostgreSQL has no database of that name. Create it with createdb, or check {_URL}."
    ),
    'role ".*" (does not exist|is not permitted)': (
        f"PostgreSQL has no such user that may log in. Create one with createuser, or check {_URL}."
    ),
    "pg_hba.conf|(peer|ident) authentication": (
        "PostgreSQL does not let this user in from here. Allow it in pg_hba.conf."
    ),
    "permission denied for|must be owner|no schema has been selected": (
        "The PostgreSQL user lacks rights in this database. Make it the database's owner."
    ),
    "read-only transaction": f"This PostgreSQL is read-only. Name the primary server in {_URL}.",
    "too many (clients|connections)|connection slots": (
        "PostgreSQL has no connection to spare. Raise max_connections, or use fewer --workers."
    ),
    "invalid (connection option|\\w+ value)": f"PostgreSQL refuses an option in {_URL}. Check it.",
    "resolve host|translate host": f"The database's host is unknown. Check its name in {_URL}.",
    'relation ".*" does not exist|no such table': (
        "The database has lost its tables. Wait if it is being reloaded, or else restart Companion."
    ),
    "unique constraint": "Something else has just been stored under the same link. Try again.",
    "is full|no space": "The server's disk is full. Free some space, and try again.",
    "locked|lock timeout": _LOCKED,
    "readonly|read-only|permission denied|unable to open": (
        "The database cannot be written to. Check the permissions of the data folder."
    ),
    "not a database|malformed": "The database file is damaged. Restore it from a backup.",
    "i/o error": "The server's disk failed or is full. Check it, and try again.",
}


class StorageError(CompanionError):
    """The database failed. Nothing was half written, so the request can be sent again."""


class WriteConflict(StorageError):
    """Someone else changed the table or group since it was read, so nothing was written."""

    def __init__(self) -> None:
        super().__init__("Someone else changed it at the same moment. Try again.")


@contextmanager
def as_storage_error() -> Iterator[None]:
    """Turn any failure of the database inside the block into a StorageError."""
    try:
        yield
    except (TimeoutError, PoolTimeout) as error:
        raise StorageError(_LOCKED) from error
    except (DBAPIError, OSError) as error:
        driver_message = str(error.orig if isinstance(error, DBAPIError) else error).lower()
        if "deadlock detected" in driver_message:  # The other writer has won.
            raise WriteConflict from error
        for pattern, message in _MESSAGES.items():
            if re.search(pattern, driver_message):
                raise StorageError(message) from error
        raise StorageError(
            "The database cannot be reached. Check that it is running, and try again."
        ) from error
