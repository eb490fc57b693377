"""Runs the tests of the JavaScript that needs no browser. `node --test tests/js` does the same."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
FILES = sorted(HERE.glob("*.test.js"))


def run_in_node(file, **environment):
    if not (node := shutil.which("node")):
        pytest.skip("testing the JavaScript needs Node.js 20 or later")
    command = [node, "--test", "--test-reporter=spec", file]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )


@pytest.mark.parametrize("file", FILES, ids=[file.name for file in FILES])
def test_in_node(file):
    run = run_in_node(file)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.soak
def test_many_random_histories():
    run = run_in_node(HERE / "histories.test.js", HISTORIES="4000")
    assert run.returncode == 0, run.stdout + run.stderr
