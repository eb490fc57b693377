"""Serving the static files of the app that was built for a phone alone."""

from flask import Blueprint, Response, abort, send_from_directory

from companion.web.core.app_state import app_state

blueprint = Blueprint("pocket_site", __name__)


@blueprint.get("/pocket/", defaults={"path": "index.html"})
@blueprint.get("/pocket/<path:path>")
def file(path: str) -> Response:
    """Send a file of the built app. That app's page sets its own content security policy."""
    response = send_from_directory(app_state().config.pocket_site or abort(404), path, max_age=0)
    response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return response
