"""The app factory."""

import hashlib
from datetime import timedelta
from types import TracebackType

from flask import Flask, request
from flask_wtf import CSRFProtect
from werkzeug.utils import find_modules, import_string

from companion.config import Config
from companion.scoring.basics.limits import MAX_BYTES
from companion.service.services import Services
from companion.storage.schema import migrate
from companion.web.core import errors, responses, templating
from companion.web.core.app_state import AppState, htmx
from companion.web.core.host import Host
from companion.web.core.sessions import ClocklessSessions
from companion.web.games.board_parts import plain_tiles
from companion.web.group import api as group_api
from companion.web.site import copies, home, importing
from companion.web.table import api as table_api

SCREEN_BLUEPRINTS = [
    import_string(module).blueprint
    for package in ("companion.web.table.screens", "companion.web.group.screens")
    for module in find_modules(package)
]

_Failure = tuple[type, BaseException, TracebackType] | tuple[None, None, None]


class _App(Flask):
    session_interface = ClocklessSessions()

    def log_exception(self, exc_info: _Failure) -> None:
        """Log the route instead of the path, since a path holds a key."""
        self.logger.error("Exception on %s [%s]", request.url_rule, request.method, exc_info=True)


def build_app(config: Config, host: Host) -> Flask:
    """Put the app together, for a server or for a phone alone."""
    app = _App("companion", static_url_path=host.static_url_path)
    host.init_app(app)
    with app.app_context():
        migrate()
    secret = config.read_secret()
    app.config.update(
        SECRET_KEY=secret,
        # Browsers share cookies between ports, so two servers on one machine need two names.
        SESSION_COOKIE_NAME=f"companion-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=config.proxy,
        SESSION_REFRESH_EACH_REQUEST=False,  # A slow poll must not put an old cookie back.
        WTF_CSRF_TIME_LIMIT=None,  # An evening lasts longer than the default hour.
        WTF_CSRF_SSL_STRICT=False,  # The strict check needs a referrer, and our pages send none.
        MAX_CONTENT_LENGTH=host.max_upload_bytes,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES,
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
    )
    app.extensions["companion"] = AppState(config, host, Services())
    templating.register(app, host)
    app.add_template_global(plain_tiles)
    htmx.init_app(app)
    csrf, apis = CSRFProtect(app), (table_api.blueprint, group_api.blueprint)
    for blueprint in apis:
        csrf.exempt(blueprint)  # The API reads no cookie. A key is its only credential.
    site = (home.blueprint, importing.blueprint, copies.blueprint)
    for blueprint in (*apis, *site, *SCREEN_BLUEPRINTS):
        app.register_blueprint(blueprint)
    errors.register(app)
    app.after_request(responses.add_security_headers)
    return app
