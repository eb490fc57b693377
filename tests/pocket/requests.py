"""Using the Python side of a phone alone, as its worker does."""

import json
import re
from urllib.parse import urlencode

from companion.pocket import Pocket

PATH = "/cards/app"
ROOT = f"https://example.test{PATH}"


def start(image=b"", cookie=""):
    return Pocket(image, "secret", cookie, PATH)


def get(pocket, path, **headers):
    return pocket.answer("GET", ROOT + path, json.dumps(list(headers.items())), b"")


def post(pocket, path, **form):
    token = re.search(r'name="csrf_token" value="([^"]+)"', get(pocket, "/import")[2].decode())[1]
    headers = json.dumps([["content-type", "application/x-www-form-urlencoded"]])
    return pocket.answer(
        "POST", ROOT + path, headers, urlencode(form | {"csrf_token": token}, doseq=True).encode()
    )


def header(answer, name="Location"):
    return dict(answer[1])[name].removeprefix(PATH)


def new_table(pocket, record):
    return header(post(pocket, "/import", text=record))
