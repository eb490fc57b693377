import contextvars
from dataclasses import fields, replace
from functools import partial

import pytest

from companion.web.group import taps as group_taps
from companion.web.table import taps as table_taps
from tests.web.club import MATCH, NIGHT, Club
from tests.web.visitor import Visitor


@pytest.fixture(autouse=True)
def _decisions_are_pure(monkeypatch):
    """Every tap is decided outside Flask's contexts, so it can use no request and no database."""
    for module in (table_taps, group_taps):
        monkeypatch.setattr(module, "decide", partial(_without_flask, module.decide))


def _without_flask(decide, context):
    flask_context = contextvars.copy_context()
    readers = {
        field.name: partial(flask_context.run, getattr(context, field.name))
        for field in fields(context)
        if field.name in ("load_group", "open_table")
    }
    return contextvars.Context().run(decide, replace(context, **readers))


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def club(visitor):
    return Club(visitor, "date: 2026-03-14\n" + NIGHT, "date: 2026-03-07\n" + MATCH)
