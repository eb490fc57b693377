"""The files of a release, and the static site that offers them."""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.web.core.assets import TYPES
from scripts.pocket.packages import copy_packages, licences

# Pinned, since releases of Pyodide have broken iOS before.
PYODIDE = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"

HERE = Path(__file__).parent
CHECKOUT = HERE.parent.parent
STATIC = CHECKOUT / "companion" / "static"
MEDIA_TYPES = TYPES | {
    ".html": "text/html",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
}


def build(target: Path) -> int:
    """Write the site, and return how many bytes a phone has to download."""
    shell = {path.name: path.read_bytes() for path in (CHECKOUT / "pocket").glob("*.*")}
    shell |= {f"icons/{path.name}": path.read_bytes() for path in STATIC.glob("icons/*")}
    manifest = json.loads((STATIC / "companion.webmanifest").read_bytes())
    manifest |= {"start_url": "./", "scope": "./", "display": "standalone"}
    shell["companion.webmanifest"] = json.dumps(manifest).encode()
    static = {
        f"app/static/{p.relative_to(STATIC).as_posix()}": p.read_bytes()
        for p in STATIC.rglob("*.*")
    }
    return publish(target, shell, static | compile_python() | {"licences.txt": _licences()})


def publish(target: Path, shell: dict[str, bytes], rest: dict[str, bytes]) -> int:
    """Write a release. Each file is gzipped and named by its digest, so any host can serve it."""
    if target.exists() and any(target.iterdir()) and not (target / "release.json").exists():
        sys.exit(f"{target} has other things in it. Name an empty folder.")
    shutil.rmtree(target, ignore_errors=True)
    (target / "files").mkdir(parents=True)
    files = sorted((shell | rest).items())
    listed = [write_file(target, *file) for file in files if file[0] != "service-worker.js"]
    first_visit = shell | {"release.json": release_json(listed)}
    for path, content in (first_visit | {"licences.txt": rest["licences.txt"]}).items():
        (target / path).parent.mkdir(exist_ok=True)
        (target / path).write_bytes(content)
    return sum(file["size"] for file in listed) + sum(map(len, first_visit.values()))


def write_file(target: Path, path: str, content: bytes) -> dict[str, Any]:
    """Write one file of a release, and return its entry in the release's list."""
    sha256, packed = hashlib.sha256(content).hexdigest(), gzip.compress(content, mtime=0)
    (target / "files" / f"{sha256}.bin").write_bytes(packed)
    kind = MEDIA_TYPES.get(Path(path).suffix, "application/octet-stream")
    return {"path": path, "sha256": sha256, "size": len(packed), "type": kind}


def release_json(listed: list[dict[str, Any]]) -> bytes:
    """The contents of release.json: the list of files, and an id that changes with any file."""
    release = hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:12]
    return json.dumps({"id": release, "files": listed}).encode()


def compile_python() -> dict[str, bytes]:
    """Pyodide's files and the Python code that it has compiled, by their paths in a release."""
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("Building it needs Node.js 20 or later, with npm.")
    runtime = _pyodide()
    with TemporaryDirectory() as work:
        copy_packages(Path(work) / "source", CHECKOUT)
        shutil.copy(HERE / "compile.py", work)
        subprocess.run(["node", HERE / "compile.mjs", runtime, work], check=True)
        made = {
            name: (Path(work) / name).read_bytes() for name in ("app.pack", "python_stdlib.zip")
        }
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    return {f"pyodide/{name}": (runtime / name).read_bytes() for name in names} | {
        "pyodide/pyodide-lock.json": json.dumps(lock).encode(),
        "pyodide/python_stdlib.zip": made["python_stdlib.zip"],
        "app.pack": made["app.pack"],
    }


def _pyodide() -> Path:
    """Fetch Pyodide from npm if need be, and return its folder."""
    folder = CHECKOUT / "dist" / f"pyodide-{PYODIDE}"
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as work:
            fetch = [shutil.which("npm") or "npm", "pack", "--silent", f"pyodide@{PYODIDE}"]
            subprocess.run(fetch, cwd=work, check=True, stdout=subprocess.DEVNULL)
            [file] = Path(work).glob("*.tgz")
            if hashlib.sha256(file.read_bytes()).hexdigest() != PYODIDE_SHA256:
                sys.exit(f"npm's Pyodide {PYODIDE} is not the one that was pinned.")
            with tarfile.open(file) as package:
                package.extraction_filter = getattr(tarfile, "data_filter", None)
                package.extractall(work)
            (Path(work) / "package").rename(folder)
    return folder


def _licences() -> bytes:
    python = Path(sysconfig.get_path("stdlib")) / "LICENSE.txt"
    texts = {
        f"Pyodide {PYODIDE}, unchanged; its source is at https://github.com/pyodide/pyodide": (
            (HERE / "pyodide-LICENSE.txt").read_text("utf-8")
        ),
        "Python": python.read_text("utf-8")
        if python.exists()
        else "https://docs.python.org/3/license.html",
        **{
            p.stem.removesuffix("-LICENSE"): p.read_text("utf-8")
            for p in sorted(STATIC.glob("vendor/*.txt"))
        },
        **licences(),
    }
    return "\n\n".join(f"{'=' * 78}\n{name}\n\n{text}" for name, text in texts.items()).encode()
