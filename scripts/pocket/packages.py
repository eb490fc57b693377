"""The Python packages that go into a phone, copied from the environment that runs the build."""

import re
import shutil
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

LIBRARIES = (
    "alembic", "babel", "cachetools", "chardet", "defusedxml", "flask", "flask-htmx",
    "flask-sqlalchemy", "flask-wtf", "openpyxl", "python-dateutil", "sqlalchemy", "wtforms",
)  # fmt: skip
"""The dependencies that a phone needs. Companion's others are for a server or a terminal."""

_PHONE_MARKERS = {"extra": "", "python_version": "3.14", "platform_machine": "wasm32"}
_WANTED = re.compile(r".*\.py|babel/(global|locale-data/(root|en))\.dat|chardet/models/.*\.bin")
_UNWANTED = re.compile(
    r"\.\./|(alembic|mako|sqlalchemy)/testing/|alembic/templates/|babel/messages/|mako/ext/.+plugin"
    r"|sqlalchemy/(ext/(?!__init__|compiler)|dialects/oracle/)|werkzeug/debug/"
    r"|dateutil/(rrule|zoneinfo)|tzdata/"
)
_UNWANTED_IN_COMPANION = shutil.ignore_patterns(
    "__pycache__", "cli", "server", "static", "demo", "__main__.py"
)


def copy_packages(folder: Path, checkout: Path) -> None:
    """Copy Companion and the pure Python of its libraries."""
    shutil.copytree(checkout / "companion", folder / "companion", ignore=_UNWANTED_IN_COMPANION)
    for file in (file for found in _distributions() for file in found.files or ()):
        if _WANTED.fullmatch(str(file)) and not _UNWANTED.match(str(file)):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file.locate(), folder / file)


def licences() -> dict[str, str]:
    """The text of each library's licence, by its name and version."""
    texts = {}
    for found in _distributions():
        files = [f for f in found.files or () if re.match(r"(?i)licen[cs]e(?!.*\.py)", f.name)]
        assert files, f"{found.name} has no licence file"
        texts[f"{found.name} {found.version}"] = "\n".join(f.read_text("utf-8") for f in files)
    return texts


def _distributions() -> list[Distribution]:
    """The installed distributions of LIBRARIES and of their dependencies."""
    found, waiting = dict[str, Distribution](), list(LIBRARIES)
    while waiting:
        library = distribution(waiting.pop())
        if found.setdefault(library.name, library) is library:
            needs = map(Requirement, library.requires or ())
            waiting += (n.name for n in needs if not n.marker or n.marker.evaluate(_PHONE_MARKERS))
    return [found[name] for name in sorted(found)]
