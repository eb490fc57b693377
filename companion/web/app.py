"""The app factory."""

import hashlib
from datetime import timedelta
from types import TracebackType

from flask import Flask, request
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from companion.config import Config
from companion.scoring.limits import MAX_BYTES
from companion.storage.database import Database
from companion.storage.schema import migrate
from companion.storage.store import Store
from companion.tables import Tables
from companion.web import api, assets, errors, home, responses, screens, templating
from companion.web.services import Services, htmx, services_of

_Failure = tuple[type, BaseException, TracebackType] | tuple[None, None, None]


class _App(Flask):
    def log_exception(self, exc_info: _Failure) -> None:
        """Name the route and not the path, which holds a key."""
        self.logger.error("Exception on %s [%s]", request.url_rule, request.method, exc_info=True)


def build_app(config: Config) -> Flask:
    secret = config.prepare_folder()
    app = _App("companion", static_url_path=assets.url_path())
    app.config.update(
        SECRET_KEY=secret,
        # Browsers share cookies between ports, so two servers on one machine need two names.
        SESSION_COOKIE_NAME=f"companion-{hashlib.sha256(secret.encode()).hexdigest()[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=config.proxy,
        SESSION_REFRESH_EACH_REQUEST=False,  # A slow poll must not put an old cookie back.
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        WTF_CSRF_TIME_LIMIT=None,  # An evening lasts longer than the default hour.
        WTF_CSRF_SSL_STRICT=False,  # It wants a referrer, and pages send none.
        MAX_CONTENT_LENGTH=MAX_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES,
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=365),
    )
    templating.register(app)
    database = Database.of_app(app, config)
    migrate(database)
    app.extensions["companion"] = Services(config, Tables(Store(database)))
    htmx.init_app(app)
    CSRFProtect(app).exempt(api.blueprint)  # Its key is its only credential: it reads no cookie.
    for blueprint in (home.blueprint, api.blueprint, *screens.BLUEPRINTS):
        app.register_blueprint(blueprint)
    errors.register(app)
    app.after_request(responses.finish)
    if config.proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1)  # type: ignore[method-assign]
    return app


def tables_of(app: Flask) -> Tables:
    return services_of(app).tables
