"""Saves a data folder's tables and groups as the test files of the current stored format.

Usage: python -m scripts.make_fixture DATA_FOLDER
"""

import json
import sys
from pathlib import Path

from companion import create_app
from companion.config import Config
from companion.reports.groups import group_json
from companion.reports.summary import summary
from companion.scoring.formats.rows import FORMAT
from companion.scoring.log.actions import Undo
from companion.service.copies import export_copy
from companion.storage.db import close_database
from companion.storage.log_store import group_store, table_store
from companion.storage.transfer.backup import back_up
from companion.web.core.app_state import services
from tests.support import RELEASED


def expected_of_table(key: str) -> dict[str, object]:
    """What the tests expect of a table in no group. Its log needs an action to undo."""
    log = services().tables.open(key).log
    return {
        "version": log.version,
        "summary": summary(log.book),
        "totals_after_undo": summary(log.apply(Undo()).book)["totals"],
    }


def expected_of_group(key: str) -> dict[str, object]:
    """What the tests expect a group to show."""
    group = services().groups.open(key).group
    return group_json(group, group.tables, str)


def make_fixture(data: Path, database: Path) -> None:
    """Write `database`, and beside it a copy and the JSON that the tests expect of both."""
    app = create_app(data)
    back_up(Config(data), database)
    with app.app_context():
        groups = group_store.heads()
        ungrouped = [head for head in table_store.heads() if not head.group_id]
        database.with_suffix(".companion").write_bytes(export_copy(groups, ungrouped))
        for suffix, expected in {
            ".json": {head.key: expected_of_table(head.key) for head in ungrouped},
            ".groups.json": {head.key: expected_of_group(head.key) for head in groups},
        }.items():
            text = json.dumps(expected, indent=1, ensure_ascii=False)
            database.with_suffix(suffix).write_text(f"{text}\n", encoding="utf-8")
    close_database(app)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Config(Path(sys.argv[1])).sqlite_file.exists():
        sys.exit(f"Name a data folder that has a SQLite database.\n{__doc__.splitlines()[-1]}")
    target = RELEASED[0].with_stem(f"format-{FORMAT}")
    if target.exists():
        sys.exit(
            f"{target} exists. If format {FORMAT} has been released, raise FORMAT. If it has not,"
            " delete that file first."
        )
    make_fixture(Path(sys.argv[1]), target)
