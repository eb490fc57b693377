import io

import pytest

from tests.support import quick_then_soak
from tests.web.visitor import Visitor


@pytest.fixture(params=quick_then_soak(["sqlite", "postgresql"], 1))
def database_url(request, monkeypatch):
    """Unless a test asks for both, `make test` uses SQLite, and `make soak` uses PostgreSQL."""
    if request.param == "postgresql":
        monkeypatch.setenv("COMPANION_DATABASE_URL", request.getfixturevalue("postgresql_url"))


@pytest.fixture
def home(new_app, database_url, tmp_path, visitor):
    """Someone at another server."""
    return Visitor(new_app(tmp_path / "home"))


def bring(visitor, file):
    return visitor.post("/import", {"file": (io.BytesIO(file), "renamed.bin")})
