"""The two keys of a table or a group: one to keep score, and one to watch."""

import hashlib
import re
import secrets
import string

KEY_LENGTH = 22  # Of 62 letters and digits: over 128 bits.


def new_key(once: bytes = b"") -> str:
    """A key that nobody can guess. The same secret `once` gives the same key."""
    number = int.from_bytes(hashlib.sha256(once).digest() if once else secrets.token_bytes(32))
    letters = string.ascii_letters + string.digits
    return "".join(letters[number // 62**place % 62] for place in range(KEY_LENGTH))


def could_be_key(text: str) -> bool:
    """Whether some text is worth looking for in the database."""
    return bool(re.fullmatch(r"[A-Za-z0-9]{1,64}", text))
