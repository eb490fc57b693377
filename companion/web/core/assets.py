"""Where the static files are served from."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}
# Windows' registry can have any of these wrong, and browsers then refuse the files.
for suffix, media_type in TYPES.items():
    mimetypes.add_type(media_type, suffix)


@cache
def url_path() -> str:
    """The URL prefix of the static files. It changes with them, so phones can cache them."""
    digest = hashlib.sha256()
    for path in sorted((Path(__file__).parents[2] / "static").rglob("*.*")):
        digest.update(path.read_bytes())
    return f"/static/{digest.hexdigest()[:8]}"
