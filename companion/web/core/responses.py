"""What every answer gets on its way out."""

import io
import re

from flask import Flask, Response, make_response, redirect, request, send_file
from flask_htmx.responses import HTMXResponseClientRedirect

from companion.web.core.app_state import app_state, htmx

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


def register(app: Flask, compress: bool) -> None:
    """Have every answer protected and, unless it has no way to go, compressed."""
    app.after_request(_protect)
    if not compress:
        return
    from flask_compress import Compress

    # Over plain http, gzip is all that browsers ask for.
    app.config.update(
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_ALGORITHM_STREAMING="gzip",
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    Compress(app)


def go_to(url: str) -> Response:
    """Load another page whole, whether a plain form or htmx is asking."""
    return make_response(HTMXResponseClientRedirect(url) if htmx else redirect(url, 303))


def attachment(content: bytes, title: str, file: str) -> Response:
    """A file to save, named after a table's or a group's title."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "table"
    media_type = _MEDIA_TYPES[file.rpartition(".")[2]]
    return send_file(io.BytesIO(content), media_type, True, download_name=f"{stem}-{file}")


def _protect(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    framed_by = "'self'" if app_state().config.pocket else "'none'"
    response.headers.setdefault("Content-Security-Policy", f"{_POLICY} {framed_by}")
    response.vary.add("HX-Request")
    if request.endpoint != "static":
        response.cache_control.no_store = True
    return response
