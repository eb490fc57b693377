"""What the app does only on a server: sharing links, limiting clients, and compressing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import segno
from flask import Flask, request, url_for
from flask_compress import Compress
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from markupsafe import Markup
from werkzeug.exceptions import TooManyRequests
from werkzeug.middleware.proxy_fix import ProxyFix

from companion.config import Config
from companion.english.games import compile_phrases
from companion.network import is_loopback, lan_addresses
from companion.scoring.basics.limits import MAX_BYTES
from companion.service.errors import NoSuchTable
from companion.storage.log_store import LogStore
from companion.web.app import build_app
from companion.web.core import assets
from companion.web.core.host import Host, Invitation
from companion.web.core.remembered import my_groups, my_tables
from companion.web.site import everything, pocket_site

NEW_TABLES = parse("300/hour")
WRONG_KEYS = parse("100/minute")


def build_server_app(config: Config) -> Flask:
    """The Flask app for a server."""
    return build_app(config, ServerHost(config))


class ServerHost(Host):
    """A computer that phones reach over the network."""

    has_other_phones, max_upload_bytes, frame_ancestors = True, MAX_BYTES, "'none'"

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self._config, self.static_url_path = config, assets.url_path()
        self.limiter = FixedWindowRateLimiter(MemoryStorage())

    def init_app(self, app: Flask) -> None:
        self._config.prepare_folder()
        super().init_app(app)
        compile_phrases()  # The first sentence would otherwise have to wait for this.
        app.register_blueprint(everything.blueprint)
        app.register_blueprint(pocket_site.blueprint)
        app.config.update(
            COMPRESS_ALGORITHM="gzip",  # Over plain http, browsers ask for nothing else.
            COMPRESS_ALGORITHM_STREAMING="gzip",
            COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        )
        Compress(app)
        if self._config.proxy:
            app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1)  # type: ignore[method-assign]

    def own_keys(self, store: LogStore, in_cookie: list[str]) -> list[str]:
        return in_cookie

    def shared_url(self, endpoint: str, key: str, **values: Any) -> str:
        url, config = urlsplit(url_for(endpoint, key=key, _external=True, **values)), self._config
        if config.lan and not _is_reachable(url.geturl()):
            for address in [config.address] if config.address else lan_addresses()[:1]:
                url = url._replace(netloc=f"{address}:{url.port or 80}")
        return url.geturl()

    def invitation(self, endpoint: str, key: str, **values: Any) -> Invitation:
        url = self.shared_url(endpoint, key, **values)
        return Invitation(url, _qr_code(url), _is_reachable(url))

    @contextmanager
    def limit_wrong_keys(self, key: str) -> Iterator[None]:
        client = self._limited_client()
        # Someone who is guessing keys must not lock out the players who share their address.
        is_shut_out = client and not self.limiter.test(WRONG_KEYS, client)
        if is_shut_out and key not in my_tables.in_cookie() | my_groups.in_cookie():
            raise _too_many(WRONG_KEYS, "wrong links")
        try:
            yield
        except NoSuchTable:
            if client:
                self.limiter.hit(WRONG_KEYS, client)
            raise

    def count_new_table(self) -> None:
        client = self._limited_client()
        if client and not self.limiter.hit(NEW_TABLES, client):
            raise _too_many(NEW_TABLES, "new tables")

    def _limited_client(self) -> str | None:
        """The client's address. This computer has no limits, unless it is a proxy for others."""
        address = request.remote_addr or "unknown"
        return None if is_loopback(address) and not self._config.proxy else address


@lru_cache(maxsize=256)
def _qr_code(url: str) -> Markup:
    """A live screen shows the same codes again and again, and each takes milliseconds to make."""
    code = segno.make_qr(url)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def _is_reachable(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    return not is_loopback(name) and name != "0.0.0.0"


def _too_many(limit: RateLimitItem, what: str) -> TooManyRequests:
    return TooManyRequests(
        f"Too many {what} from this address: the limit is {limit.amount} each"
        f" {limit.GRANULARITY.name}. Wait, and try again.",
        retry_after=limit.get_expiry(),
    )
