import io

import pytest

from tests.web.visitor import Visitor


@pytest.fixture
def home(new_app, database_url, tmp_path, visitor):
    """Someone at another server."""
    return Visitor(new_app(tmp_path / "home"))


def bring(visitor, file):
    return visitor.post("/import", {"file": (io.BytesIO(file), "renamed.bin")})
