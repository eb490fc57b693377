"""The services, on a database and with no pages."""

import pytest

from companion.config import Config
from companion.service.groups import Groups
from companion.service.tables import Service
from companion.storage.schema import open_for_writing


@pytest.fixture
def service(tmp_path):
    with open_for_writing(Config(tmp_path / "data")):
        yield Service()


@pytest.fixture
def groups(service):
    return Groups(service)


@pytest.fixture
def announced(service):
    """The channels that waiting phones are told of: a table's id, or a group's negated."""
    channels = []
    service.on_change = channels.append
    return channels
