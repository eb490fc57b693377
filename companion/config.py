"""Where the data lives and how the app is reached."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock
from platformdirs import user_data_path

DEFAULT_PORT = 8674


class SetupError(Exception):
    """Companion cannot run as it was asked to. The message is one line, with the remedy."""


@dataclass(frozen=True)
class Config:
    data: Path
    database_url: str | None = None
    """For PostgreSQL. Without it the database is a SQLite file in `data`."""
    secret: str | None = None
    lan: bool = False
    proxy: bool = False
    demo: bool = False
    """The tables are samples, so the home page lists them all to anyone."""

    @classmethod
    def from_environment(
        cls, data: str | os.PathLike[str] | None = None, *, lan: bool = False, proxy: bool = False
    ) -> Self:
        return cls(
            Path(data).expanduser().absolute() if data else _default_folder(),
            os.environ.get("COMPANION_DATABASE_URL") or None,
            os.environ.get("COMPANION_SECRET") or None,
            lan,
            proxy,
        )

    @property
    def sqlite_file(self) -> Path:
        return self.data / "companion.sqlite3"

    def prepare_folder(self) -> str:
        """Make sure of the data folder, and return the secret that signs cookies."""
        path = self.data / "secret"
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.data / "secret.lock"):
                if not (self.secret or (path.exists() and path.stat().st_size)):
                    path.touch(mode=0o600)
                    path.write_text(secrets.token_hex(32))
            return self.secret or path.read_text()
        except OSError as error:
            raise SetupError(
                f"Cannot write to the data folder {self.data} ({error.strerror}). Choose another"
                " with --data."
            ) from None


def _default_folder() -> Path:
    """Flask's own default lies inside the virtual environment, and would be deleted with it."""
    checkout = Path(__file__).parent.parent
    if (checkout / "pyproject.toml").is_file() and (checkout / "instance").is_dir():
        return checkout / "instance"
    return user_data_path("companion", appauthor=False)
