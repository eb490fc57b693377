import pytest

from tests.web.club import MATCH, NIGHT, Club
from tests.web.visitor import Visitor


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def club(visitor):
    return Club(visitor, "date: 2026-03-14\n" + NIGHT, "date: 2026-03-07\n" + MATCH)
