"""What every answer gets on its way out: protective headers, and compression."""

import gzip
from functools import lru_cache

from flask import Response, make_response, redirect, request

from companion.web.services import htmx

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none';"
        " frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_SMALLEST_WORTH_IT = 500
_LARGEST_CACHED = 64_000


def finish(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers["Vary"] = "HX-Request, Accept-Encoding"
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    is_text = response.status_code not in (204, 206, 304) and response.mimetype != "image/png"
    if is_text and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        if len(body := response.get_data()) >= _SMALLEST_WORTH_IT:
            response.set_data(_cached(body) if len(body) < _LARGEST_CACHED else _compressed(body))
            response.headers["Content-Encoding"] = "gzip"
    return response


def go_to(url: str) -> Response:
    """Load another page whole, whether a plain form or htmx is asking."""
    return make_response("", {"HX-Redirect": url}) if htmx else make_response(redirect(url, 303))


def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=4, mtime=0)


_cached = lru_cache(maxsize=128)(_compressed)
