import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.sheets.layouts import as_csv


@pytest.fixture
def run(tmp_path):
    def on(sheet, *flags, command="score", name="sheet.csv"):
        (tmp_path / name).write_bytes(sheet if isinstance(sheet, bytes) else as_csv(sheet))
        more = ["--json"] if command == "score" else ["--data", str(tmp_path / "data")]
        return CliRunner().invoke(
            main, [command, str(tmp_path / name), *flags, *more], catch_exceptions=False
        )

    on.data = str(tmp_path / "data")
    return on


def scored(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)
