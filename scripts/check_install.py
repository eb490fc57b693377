"""Installs from a wheel and from a git URL, each into a clean environment, and scores a hand."""

import re
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.servers import Server

CHECKOUT = Path(__file__).parent.parent
RECORD = "game: hearts\nplayers: Ann, Ben, Cat, Dan"


def check(source: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    install = [programs / "pip", "install", "--quiet", "--disable-pip-version-check", source]
    subprocess.run(install, check=True, cwd=folder)
    command = [programs / "companion", "serve", "--data", folder / "data"]
    with Server(folder / "data", command=command) as server:
        key = server.create(RECORD)["key"]
        server.enter(key, "tally: Ann 2 QS, Ben 6, Cat 4, Dan 1")
        status, page = server.request("GET", f"/t/{key}")
        assert status == 200
        assert "Ann took" in page
        assets = re.findall(r'"(/static/[^"]+\.(?:css|js|svg))"', page)
        assert {server.request("GET", asset)[0] for asset in assets} == {200}
    with Server(folder / "data", command=[programs / "companion", "demo"]) as demo:
        assert "Sunday Hearts" in demo.request("GET", "/")[1]
    print(f"Installed and served from {source.rpartition('/')[2] or source}")


def main() -> None:
    with TemporaryDirectory() as wheels, TemporaryDirectory() as clones:
        build = [sys.executable, "-m", "build", "--wheel", "--outdir", wheels, CHECKOUT]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        check(str(next(Path(wheels).glob("*.whl"))), Path(wheels))
        check(f"git+{CHECKOUT.resolve().as_uri()}", Path(clones))


if __name__ == "__main__":
    main()
