"""The file in which tables and groups move, with their history. docs/storage.md describes it."""

import gzip
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from companion.scoring.basics.errors import OverLimit, Unreadable
from companion.scoring.formats.rows import FORMAT, checked, each, load_text
from companion.storage.log_store import StoredAction

SUFFIX = ".companion"
MAX_UNPACKED_BYTES = 64 * 1024 * 1024
MAX_ROWS = 300_000
_YEAR_3000 = 32_503_680_000


class TableCopy(NamedTuple):
    """A table's keys and its whole log."""

    key: str
    watch_key: str
    log: Sequence[StoredAction]


class GroupCopy(NamedTuple):
    """A group's keys, its whole log, and its tables by number."""

    key: str
    watch_key: str
    log: Sequence[StoredAction]
    tables: Mapping[int, TableCopy]


class Copies(NamedTuple):
    """What a file holds: groups, and tables on their own."""

    groups: Sequence[GroupCopy]
    tables: Sequence[TableCopy]


def write_copies(copies: Copies) -> bytes:
    """The file. The ids of requests stay behind, since no tap follows a table to another place."""

    def dump(copy: TableCopy | GroupCopy) -> dict[str, Any]:
        return {"key": copy.key, "watch_key": copy.watch_key, "log": [row[:3] for row in copy.log]}

    groups = [
        dump(group) | {"tables": [dump(table) | {"number": n} for n, table in group.tables.items()]}
        for group in copies.groups
    ]
    data = {"companion": FORMAT, "groups": groups, "tables": list(map(dump, copies.tables))}
    return gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)


def read_copies(file: bytes) -> Copies:
    """What a file holds, checked for its form but not yet for its sense."""
    unpacker = zlib.decompressobj(wbits=31)
    try:
        text = unpacker.decompress(file, MAX_UNPACKED_BYTES)
        if unpacker.unconsumed_tail or text.count(b"],[") > 10 * MAX_ROWS:
            raise OverLimit("A copy unpacks to at most 64 megabytes. Move one group at a time.")
        data = json.loads(text if unpacker.eof else "")
        if checked(int, data["companion"]) > FORMAT:
            raise Unreadable("This copy was saved by a newer Companion. Upgrade to open it.")
        copies = Copies(each(_group, data["groups"]), each(_table, data["tables"]))
    except (OverLimit, Unreadable):
        raise
    except (LookupError, TypeError, ValueError, RecursionError, zlib.error):
        raise Unreadable(
            "This is not a whole copy from Companion. Save and send it again."
        ) from None
    members = [table for group in copies.groups for table in group.tables.values()]
    logs: list[GroupCopy | TableCopy] = [*copies.groups, *members, *copies.tables]
    if sum(len(copy.log) for copy in logs) > MAX_ROWS:
        raise OverLimit(f"A copy holds at most {MAX_ROWS:,} actions. Move one group at a time.")
    if len({key for copy in logs for key in copy[:2]}) < 2 * len(logs):
        raise Unreadable("This copy has one link twice, so it is damaged. Save it again.")
    return copies


def _table(data: Any) -> TableCopy:
    log = each(_row, data["log"])
    if log[0].version != 1 or any(one.version >= other.version for one, other in pairwise(log)):
        raise ValueError("out of order")
    return TableCopy(_key(data["key"]), _key(data["watch_key"]), log)


def _group(data: Any) -> GroupCopy:
    tables = {checked(int, table["number"]): _table(table) for table in data["tables"]}
    return GroupCopy(*_table(data), tables)


def _row(data: Any) -> StoredAction:
    version, at, action = data
    if not (checked(int, version) < 2**30 and 0 <= checked(float, at) < _YEAR_3000):
        raise ValueError("out of range")
    if not re.fullmatch(r"[ -\x7f]*", load_text(action)):
        raise ValueError("not as it is stored")
    return StoredAction(version, at, action)


def _key(value: Any) -> str:
    if not re.fullmatch(r"[A-Za-z0-9]{22}", value):
        raise ValueError("no key")
    return load_text(value)
