"""The services, on a database and with no pages."""

import pytest

from companion.config import Config
from companion.service.errors import RequestConflict
from companion.service.services import Services
from companion.storage.schema import open_for_writing


@pytest.fixture
def services(tmp_path):
    with open_for_writing(Config(tmp_path / "data")):
        yield Services()


@pytest.fixture
def tables(services):
    return services.tables


@pytest.fixture
def groups(services):
    return services.groups


@pytest.fixture
def announced(services):
    """The channels that waiting phones are told of: a table's id, or a group's negated."""
    channels = []
    services.on_change = channels.append
    return channels


def too_late(opened, version):
    raise RequestConflict(f"Version {version} can no longer simply be undone.")
