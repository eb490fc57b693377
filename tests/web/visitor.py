"""A browser without JavaScript, on Flask's test client."""

import html
import re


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

    def summary(self):
        return self.client.get(f"/api/tables/{self.table['key']}").json

    def get(self, path, **options):
        return self.client.get(path, follow_redirects=True, **options)

    def post(self, path, form=None, **options):
        return self.client.post(path, data={"csrf_token": self.token, **(form or {})}, **options)

    def tap(self, screen="", **form):
        form = {"do": "text", "version": self.summary()["version"], **form}
        return self.post(self.at + screen, form)

    def read(self, screen=""):
        return words(self.get(self.at + screen))


def words(response):
    """What a page says, with cards by their spoken names."""
    page = re.sub(r'<span class="[^"]*" role="img" aria-label="([^"]+)">\w+', r"\1", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", page)).split())
