"""The `.companion` file, which holds tables and groups. docs/storage.md describes it."""

import gzip
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from companion.scoring.basics.errors import OverLimit, Unreadable
from companion.scoring.formats.rows import FORMAT, TEXT, checked, each
from companion.storage.log_store import StoredAction

SUFFIX = ".companion"
MAX_UNPACKED_BYTES = 64 * 1024 * 1024
MAX_ROWS = 300_000
_YEAR_3000 = 32_503_680_000


class LogCopy(NamedTuple):
    """The keys and the whole log of a table or a group."""

    key: str
    watch_key: str
    log: Sequence[StoredAction]
    tables: Mapping[int, "LogCopy"] = {}
    """In a `.companion` file, a group's tables by number."""


class CopyFile(NamedTuple):
    """The contents of a `.companion` file: groups, and tables that are on their own."""

    groups: Sequence[LogCopy]
    tables: Sequence[LogCopy]

    def everything(self) -> list[LogCopy]:
        """The groups, their tables, and the tables that are on their own."""
        in_groups = [table for group in self.groups for table in group.tables.values()]
        return [*self.groups, *in_groups, *self.tables]


def write_copy_file(copies: CopyFile) -> bytes:
    """The file's bytes. Request ids are left out, since no tap is sent again to another server."""

    def dump(copy: LogCopy) -> dict[str, Any]:
        return {"key": copy.key, "watch_key": copy.watch_key, "log": [row[:3] for row in copy.log]}

    groups = [
        dump(group) | {"tables": [dump(table) | {"number": n} for n, table in group.tables.items()]}
        for group in copies.groups
    ]
    data = {"companion": FORMAT, "groups": groups, "tables": list(map(dump, copies.tables))}
    return gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)


def read_copy_file(file: bytes) -> CopyFile:
    """Parse a file and check its structure and size. Its actions are not replayed here."""
    unpacker = zlib.decompressobj(wbits=31)
    try:
        text = unpacker.decompress(file, MAX_UNPACKED_BYTES)
        if unpacker.unconsumed_tail or text.count(b"],[") > 10 * MAX_ROWS:
            raise OverLimit("A backup unpacks to at most 64 megabytes. Move one group at a time.")
        data = json.loads(text if unpacker.eof else "")
        if checked(int, data["companion"]) > FORMAT:
            raise Unreadable("This backup was saved by a newer Companion. Upgrade to open it.")
        copies = CopyFile(each(_read_group, data["groups"]), each(_read_log, data["tables"]))
    except (OverLimit, Unreadable):
        raise
    except (LookupError, TypeError, ValueError, RecursionError, zlib.error):
        raise Unreadable(
            "This is not a whole backup from Companion. Save and send it again."
        ) from None
    logs = copies.everything()
    if sum(len(copy.log) for copy in logs) > MAX_ROWS:
        raise OverLimit(f"A backup holds at most {MAX_ROWS:,} actions. Move one group at a time.")
    if len({key for copy in logs for key in copy[:2]}) < 2 * len(logs):
        raise Unreadable("This backup has one link twice, so it is damaged. Save it again.")
    return copies


def _read_log(data: Any) -> LogCopy:
    log = each(_read_row, data["log"])
    if log[0].version != 1 or any(one.version >= other.version for one, other in pairwise(log)):
        raise ValueError("out of order")
    return LogCopy(_read_key(data["key"]), _read_key(data["watch_key"]), log)


def _read_group(data: Any) -> LogCopy:
    tables = {checked(int, table["number"]): _read_log(table) for table in data["tables"]}
    return _read_log(data)._replace(tables=tables)


def _read_row(data: Any) -> StoredAction:
    version, at, action = data
    if not (checked(int, version) < 2**30 and 0 <= checked(float, at) < _YEAR_3000):
        raise ValueError("out of range")
    if not re.fullmatch(r"[ -\x7f]*", TEXT.load(action)):
        raise ValueError("not as it is stored")
    return StoredAction(version, at, action)


def _read_key(value: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]{22}", value):
        raise ValueError("no key")
    return value
