"""Failures of the database, in words that say what to do."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import Timeout
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

_LOCKED = "The database is locked by another program. Close that program, and try again."
_CAUSES = {
    ("is full", "no space"): "The server's disk is full. Free some space, and try again.",
    ("locked", "lock timeout"): _LOCKED,
    ("readonly", "read-only", "permission denied", "unable to open"): (
        "The database cannot be written to. Check the permissions of the data folder."
    ),
    ("not a database", "malformed"): "The database file is damaged. Restore it from a backup.",
    ("i/o error",): "The server's disk failed or is full. Check it, and try again.",
}


class StorageError(Exception):
    """Nothing was half written: the same request can safely be sent again."""


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (Timeout, PoolTimeout) as error:
        raise StorageError(_LOCKED) from error
    except (DBAPIError, OSError) as error:
        said = str(error.orig if isinstance(error, DBAPIError) else error).lower()
        for signs, message in _CAUSES.items():
            if any(sign in said for sign in signs):
                raise StorageError(message) from error
        raise StorageError(
            "The database cannot be reached. Check that it is running, and try again."
        ) from error
