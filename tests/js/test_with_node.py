"""Runs the tests of the JavaScript that needs no browser. `node --test tests/js` does the same."""

import shutil
import subprocess
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=[file.name for file in FILES])
def test_in_node(file):
    if not (node := shutil.which("node")):
        pytest.skip("testing the JavaScript needs Node.js 20 or later")
    command = [node, "--test", "--test-reporter=spec", file]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
