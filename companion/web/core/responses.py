"""Redirects, downloads, and the headers that every response gets."""

import io
import re

from flask import Response, make_response, redirect, request, send_file
from flask_htmx.responses import HTMXResponseClientRedirect

from companion.web.core.app_state import host, htmx

_MEDIA_TYPES = {"csv": "text/csv", "txt": "text/plain", "companion": "application/octet-stream"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors"
)
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def go_to(url: str) -> Response:
    """Make the browser load another whole page, whether a plain form or htmx sent the request."""
    return make_response(HTMXResponseClientRedirect(url) if htmx else redirect(url, 303))


def attachment(content: bytes, title: str, file: str) -> Response:
    """A download. Its name is the title of a table or a group, followed by `file`."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "table"
    media_type = _MEDIA_TYPES[file.rpartition(".")[2]]
    return send_file(io.BytesIO(content), media_type, True, download_name=f"{stem}-{file}")


def add_security_headers(response: Response) -> Response:
    """Keep the keys in addresses private, and allow the page only its own scripts and styles."""
    response.headers.extend(_HEADERS)
    response.headers.setdefault("Content-Security-Policy", f"{_POLICY} {host().frame_ancestors}")
    response.vary.add("HX-Request")
    if request.endpoint != "static":
        response.cache_control.no_store = True
    return response
