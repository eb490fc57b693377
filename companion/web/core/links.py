"""Keys that only one browser can work out, so that it keeps its way in if an answer is lost."""

from flask import current_app, session

from companion.storage.keys import new_key
from companion.storage.log_store import LogStore

MOST_REPLACEMENTS = 5


def key_secret(once: str, content: str) -> bytes:
    """The secret to make a new key from. It is the same if this browser resends the same form."""
    secret = repr((current_app.secret_key, session.get("csrf_token"), once, content))
    return secret.encode() if once else b""


def successor(key: str) -> str:
    """The key that takes this key's place when this browser replaces the links."""
    return new_key(key_secret("new links", key))


def replaced_here(store: LogStore, key: str) -> str | None:
    """The present key for one that no longer opens anything, if this browser replaced it."""
    for _ in range(MOST_REPLACEMENTS if "csrf_token" in session else 0):
        if store.find(key := successor(key)):
            return key
    return None
