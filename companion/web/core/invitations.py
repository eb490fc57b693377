"""Links for other phones, with their QR codes."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

from flask import abort, request, url_for
from markupsafe import Markup

from companion.network import is_loopback, lan_addresses
from companion.service.links import Keyed
from companion.web.core.app_state import app_state


class Invitation(NamedTuple):
    """An address, and its QR code."""

    url: str
    code: Markup
    reachable: bool
    """Whether another phone could open it."""


def shared_url(endpoint: str, key: str, **values: Any) -> str:
    """A screen's address, by a host that other phones can reach. A phone alone has none."""
    url = urlsplit(url_for(endpoint, key=key, _external=True, **values))
    if (config := app_state().config).pocket:
        return ""
    if config.lan and not _is_reachable(url.geturl()):
        for address in [config.address] if config.address else lan_addresses()[:1]:
            url = url._replace(netloc=f"{address}:{url.port or 80}")
    return url.geturl()


def invitation(endpoint: str, key: str) -> Invitation:
    """The invitation for a key."""
    if app_state().config.pocket:
        abort(404)
    import segno

    url = shared_url(endpoint, key)
    code = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return Invitation(url, Markup(code), _is_reachable(url))


def invite_screen(endpoint: str, link: Keyed) -> tuple[str, dict[str, Any]]:
    """The address and the content of a screen of invitations. Only a scorer can ask to score."""
    to_score = link.can_write and request.args.get("to") == "score"
    return url_for(".invite", to="score" if to_score else None), {
        "to_score": to_score,
        "invitation": invitation(endpoint, link.key if to_score else link.watch_key),
        "lan": app_state().config.lan,
    }


def _is_reachable(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    return not is_loopback(host) and host != "0.0.0.0"
