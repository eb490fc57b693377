"""A browser without JavaScript, on Flask's test client."""

import html
import re
import uuid

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict


class Visitor:
    def __init__(self, app, address="127.0.0.1"):
        self.client = app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address
        form = self.client.get("/import").text
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', form)[1]

    def create(self, record):
        """Makes a table, and remembers it as the one to tap at."""
        self.table = self.client.post("/api/tables", data=record).json
        self.at = f"/t/{self.table['key']}"
        return self

    def go_to(self, path):
        """Remembers the table at this address as the one to tap at."""
        self.at, self.table = path, {"key": path.removeprefix("/t/")}

    def record(self):
        return self.client.get(f"/api/tables/{self.table['key']}/record").text

    def press(self, page, label, form=None, **filled):
        """Submits a form as a browser would. `page` is an answer, or a screen to get."""
        page = self.get(self.at + page) if isinstance(page, str) else page
        soup = BeautifulSoup(page.text, "html.parser")
        buttons = (soup.find(id=form) if form else soup).select("button")
        buttons = sorted(buttons, key=lambda button: not (button.b and button.b.text == label))
        button = next(b for b in buttons if label in text_of(str(b)) and not b.has_attr("disabled"))
        form = (
            soup.find(id=button["form"]) if button.has_attr("form") else button.find_parent("form")
        )
        fields = form.select("[name]") + soup.select(f'[form="{form.get("id")}"]')
        values = MultiDict(_values(field for field in fields if field.name != "button"))
        for name, value in filled.items():
            assert name in [field.get("name") for field in fields], f"the form has no {name}"
            values[name] = value
        if button.get("name"):
            values.add(button["name"], button.get("value", ""))
        return self.client.post(form["action"], data=values)

    def agree(self, page):
        """Presses the main button of a question, if the page is one that has such a button."""
        button = BeautifulSoup(page.text, "html.parser").select_one("#answer .primary b")
        return self.press(page, button.text, "answer") if button else page

    def by_count(self, page):
        """Answers the questions about the next dealer and pass, if the page has any."""
        while "If you kept count" in page.text:
            page = self.press(page, "If you kept count")
        return page

    def summary(self):
        return self.client.get(f"/api/tables/{self.table['key']}").json

    def get(self, path, **options):
        return self.client.get(path, follow_redirects=True, **options)

    def post(self, path, form=None, **options):
        return self.client.post(path, data={"csrf_token": self.token, **(form or {})}, **options)

    def tap(self, screen="", **form):
        form = {"do": "text", "version": self.summary()["version"], **form}
        return self.post(self.at + screen, form)

    def enter(self, text):
        """Records text through the API, which asks no questions."""
        sent = {"id": uuid.uuid4().hex, "version": self.summary()["version"], "text": text}
        assert (
            self.client.post(f"/api/tables/{self.table['key']}/entries", json=sent).status_code
            == 200
        )

    def read(self, screen=""):
        return words(self.get(self.at + screen))


def _values(fields):
    for field in fields:
        if field.name == "select":
            yield field["name"], (field.find(selected=True) or field.option)["value"]
        elif field.name == "textarea":
            yield field["name"], field.text
        elif field.get("type") not in ("radio", "checkbox"):
            yield field["name"], field.get("value", "")
        elif field.has_attr("checked"):
            yield field["name"], field.get("value", "on")


def words(response):
    """What a page says, with cards by their spoken names."""
    return text_of(response.text)


def text_of(markup):
    page = re.sub(r'<span [^>]*aria-label="([^"]+)"[^>]*>\w+', r"\1", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())
