"""The two keys of a table or a group: one to keep score, and one to watch."""

import hashlib
import re
import secrets
import string
from collections.abc import Callable

KEY_LENGTH = 22  # Each is one of 62 letters and digits, which makes over 128 bits.


def new_key(secret: bytes = b"") -> str:
    """A key that nobody can guess: random, or derived from `secret` if one is given."""
    number = int.from_bytes(hashlib.sha256(secret).digest() if secret else secrets.token_bytes(32))
    letters = string.ascii_letters + string.digits
    return "".join(letters[number // 62**place % 62] for place in range(KEY_LENGTH))


Successor = Callable[[str], str]
"""Gives the key that takes an old key's place."""


def any_successor(key: str) -> str:
    """The Successor that gives a random key."""
    return new_key()


def next_keys(key: str, watch_key: str, successor: Successor) -> dict[str, str]:
    """The `key` and `watch_key` that replace those of a table or a group."""
    return {"key": successor(key), "watch_key": successor(watch_key)}


def could_be_key(text: str) -> bool:
    """Whether some text has the form of a key, and so is worth looking up in the database."""
    return bool(re.fullmatch(r"[A-Za-z0-9]{1,64}", text))
