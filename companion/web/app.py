"""The app factory."""

import hashlib
import sqlite3
from collections.abc import Callable
from datetime import timedelta
from functools import cache, partial
from types import TracebackType

from flask import Flask, request
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import Rule

from companion.config import Config
from companion.english import games as speech
from companion.scoring.basics.limits import MAX_BYTES
from companion.service.groups import Groups
from companion.service.tables import Service
from companion.storage.db import init_database
from companion.storage.schema import migrate
from companion.storage.transfer.copy_file import MAX_UNPACKED_BYTES
from companion.web.core import assets, errors, responses, templating
from companion.web.core.app_state import AppState, htmx
from companion.web.core.sessions import ClocklessSessions
from companion.web.group import api as group_api
from companion.web.group import screens as group_screens
from companion.web.site import copies, everything, home, importing, pocket_site
from companion.web.table import api
from companion.web.table import screens as table_screens

_Failure = tuple[type, BaseException, TracebackType] | tuple[None, None, None]


class _LazyRule(Rule):
    """Werkzeug compiles two functions for every route at the start, and most are never used."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda *arguments, **values: compiled()(*arguments, **values)


class _App(Flask):
    url_rule_class = _LazyRule
    session_interface = ClocklessSessions()

    def log_exception(self, exc_info: _Failure) -> None:
        """Name the route and not the path, which holds a key."""
        self.logger.error("Exception on %s [%s]", request.url_rule, request.method, exc_info=True)


def build_app(config: Config, in_memory: sqlite3.Connection | None = None) -> Flask:
    """Put the app together on the configured database, or on one that a phone keeps in memory."""
    app = _App("companion", static_url_path="/static" if config.pocket else assets.url_path())
    if not in_memory:
        config.prepare_folder()
    init_database(app, in_memory or config)
    with app.app_context():
        migrate()
    service, secret = Service(), config.read_secret()
    app.config.update(
        SECRET_KEY=secret,
        # Browsers share cookies between ports, so two servers on one machine need two names.
        SESSION_COOKIE_NAME=f"companion-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=config.proxy,
        SESSION_REFRESH_EACH_REQUEST=False,  # A slow poll must not put an old cookie back.
        WTF_CSRF_TIME_LIMIT=None,  # An evening lasts longer than the default hour.
        WTF_CSRF_SSL_STRICT=False,  # It wants a referrer, and pages send none.
        MAX_CONTENT_LENGTH=MAX_UNPACKED_BYTES if config.pocket else MAX_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES,
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
    )
    if not config.pocket:
        speech.compile_phrases()
    templating.register(app)
    app.jinja_env.globals["pocket"] = config.pocket
    app.extensions["companion"] = AppState(config, service, Groups(service))
    htmx.init_app(app)
    csrf, apis = CSRFProtect(app), (api.blueprint, group_api.blueprint)
    for blueprint in apis:
        csrf.exempt(blueprint)  # A key is the API's only credential: it reads no cookie.
    pages = (
        home.blueprint,
        everything.blueprint,
        importing.blueprint,
        copies.blueprint,
        pocket_site.blueprint,
        *table_screens.BLUEPRINTS,
        *group_screens.BLUEPRINTS,
    )
    for blueprint in apis + pages:
        app.register_blueprint(blueprint)
    errors.register(app)
    responses.register(app, compress=not config.pocket)
    if config.proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1)  # type: ignore[method-assign]
    return app
