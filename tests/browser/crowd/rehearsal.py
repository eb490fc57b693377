"""What a form does when nobody gets in its way, found by sending it to a copy of the data."""

import sqlite3
from contextlib import closing

from werkzeug.datastructures import MultiDict

from companion import create_app
from companion.storage.db import close_database
from tests.browser.crowd.meanings import effect_at_table, effect_in_group
from tests.processes import groups_of, tables_of
from tests.web.visitor import Visitor

DATABASE = "companion.sqlite3"


class Rehearsal:
    def __init__(self, server):
        self.real, self.copy = server.data, server.data.parent / "rehearsal"
        self.app = create_app(self.copy)
        self.visitor = Visitor(self.app)

    def close(self):
        close_database(self.app)

    def check_for(self, home, version, url, fields):
        """A check for what this form does, if its screen is current and it can simply be done."""
        with (
            closing(sqlite3.connect(self.real / DATABASE)) as real,
            closing(sqlite3.connect(self.copy / DATABASE)) as copy,
        ):
            real.backup(copy)
        is_group, key = home.startswith("/g/"), home.split("/")[2]
        if self._open(is_group, key).version != version:
            return None
        sent = MultiDict([("csrf_token", self.visitor.token), *map(tuple, fields)])
        answer = self.visitor.client.post(url, data=sent)
        answer = self.visitor.agree(self.visitor.by_count(answer))
        if answer.headers.get("Tap-Outcome") != "recorded":
            return None
        after = self._open(is_group, key)
        if is_group:
            return _like_in_group(after.events[-1].action)
        effect = effect_at_table(after)
        return (lambda log: effect_at_table(log) == effect) if after.last_event.is_change else None

    def _open(self, is_group, key):
        if is_group:
            return groups_of(self.app).open(key).group
        return tables_of(self.app).open(key).log


def _like_in_group(action):
    def check(stored):
        event, group = stored
        return effect_in_group(event.action, group) == effect_in_group(action, group)

    return check
