"""Where the static files are served from."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

# Windows' registry often has these wrong, and browsers then refuse the files.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("application/manifest+json", ".webmanifest")


@cache
def url_path() -> str:
    """It changes with their contents, so phones may keep them for good."""
    digest = hashlib.sha256()
    for path in sorted((Path(__file__).parent.parent / "static").rglob("*.*")):
        digest.update(path.read_bytes())
    return f"/static/{digest.hexdigest()[:8]}"
