"""The tests of reading files, run again inside the build. It leaves parts of Python out."""

import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

from scripts.pocket.npm import PYODIDE
from scripts.pocket.site import CHECKOUT
from tests.pocket.built import file_in

pytestmark = [pytest.mark.soak, pytest.mark.xdist_group("pocket")]

TOOLS = "pytest _pytest py pluggy iniconfig pygments packaging bs4 soupsieve rich colorama"
CHOSEN = """tests/test_files.py tests/pocket/test_files.py tests/scoring/formats/test_record.py
    tests/sheets/test_commands.py tests/sheets/test_evidence.py tests/sheets/test_own_files.py
    tests/sheets/test_shapes.py tests/web/site/test_sheets.py"""
ONLY_FOR_A_SERVER = "new_links or past_the_limit_gets_a_remedy"


def test_files_are_read_inside_the_build(built, tmp_path):
    def copy(source, folder):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        if source.is_file():
            return shutil.copy(source, tmp_path / folder)
        ignore = shutil.ignore_patterns("__pycache__")
        return shutil.copytree(source, tmp_path / folder / source.name, ignore=ignore)

    for path in ("app.pack", "pyodide/python_stdlib.zip"):
        (tmp_path / Path(path).name).write_bytes(file_in(built, path))
    shutil.copy(PYODIDE.folder() / "python_stdlib.zip", tmp_path / "whole_stdlib.zip")
    copy(CHECKOUT / "tests", "")
    copy(CHECKOUT / "companion" / "cli", "tools/commands")
    for origin in (Path(find_spec(name).origin) for name in TOOLS.split()):
        copy(origin.parent if origin.stem == "__init__" else origin, "tools")

    runner = ["node", CHECKOUT / "tests/pocket/inside_build.mjs", PYODIDE.folder(), tmp_path]
    selection = [*CHOSEN.split(), "-k", f"not ({ONLY_FOR_A_SERVER})"]
    run = subprocess.run([*runner, *selection], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"(\d+) passed", run.stdout)[1]) > 15
