"""The two keys of a table or a group: one to keep score, and one to watch."""

import hashlib
import re
import secrets
import string

KEY_LENGTH = 22  # Each is one of 62 letters and digits, which makes over 128 bits.


def new_key(secret: bytes = b"") -> str:
    """A key that nobody can guess: random, or derived from `secret` if one is given."""
    number = int.from_bytes(hashlib.sha256(secret).digest() if secret else secrets.token_bytes(32))
    letters = string.ascii_letters + string.digits
    return "".join(letters[number // 62**place % 62] for place in range(KEY_LENGTH))


def new_keys() -> dict[str, str]:
    """A new `key` and `watch_key`, to replace those of a table or a group."""
    return {"key": new_key(), "watch_key": new_key()}


def could_be_key(text: str) -> bool:
    """Whether some text has the form of a key, and so is worth looking up in the database."""
    return bool(re.fullmatch(r"[A-Za-z0-9]{1,64}", text))
