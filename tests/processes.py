"""Using an app's services from a test, as its views do: inside that app's context."""

from contextlib import contextmanager
from functools import wraps

from companion.scoring.log.decisions import enter_text
from companion.service.logs import Request
from companion.storage.db import db
from companion.storage.transactions import writing
from companion.web.core.app_state import app_state


def in_app(app, function):
    """The function, with a context of its own for each call, so that any thread may call it."""

    @wraps(function)
    def call(*arguments, **options):
        with app.app_context():
            return function(*arguments, **options)

    return call


class InApp:
    """An object whose methods are called in one app's context."""

    def __init__(self, app, target):
        self.app, self._target = app, target

    def __getattr__(self, name):
        return in_app(self.app, getattr(self._target, name))


def tables_of(app):
    return InApp(app, app_state(app).services.tables)


def groups_of(app):
    return InApp(app, app_state(app).services.groups)


def all_stored(logs):
    """Every stored table or group. None may be damaged or half stored."""
    opened, failures = logs.open_all()
    assert not failures
    return opened


def engine_of(app):
    with app.app_context():
        return db.engine


@contextmanager
def transaction(app):
    """The app's session, for a test that reads or changes rows itself."""
    with app.app_context(), writing():
        yield db.session


def enter(tables, table, text, request_id=None):
    request = Request(request_id or f"{table.log.version} {text}", table.log.version, text)
    return tables.act(table, request, lambda now: enter_text(now.log, text))
