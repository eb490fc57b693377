"""Where the data lives and how the app is reached."""

import hmac
import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from companion.scoring.basics.errors import CompanionError

DEFAULT_PORT = 8674
_CHECKOUT = Path(__file__).parent.parent


class SetupError(CompanionError):
    """Companion cannot run as it was asked to. The message is one line, with the remedy."""


@dataclass(frozen=True)
class Config:
    """The settings of one run, from its flags and its environment."""

    data: Path
    database_url: str | None = None
    """For PostgreSQL. Without it the database is a SQLite file in `data`."""
    secret: str | None = None
    lan: bool = False
    proxy: bool = False
    address: str | None = None
    """The address at which phones reach this computer, if `--address` gave one."""
    demo: bool = False
    """Whether the tables are samples, which the home page lists to anyone."""

    @classmethod
    def from_environment(
        cls,
        data: str | os.PathLike[str] | None = None,
        *,
        lan: bool = False,
        proxy: bool = False,
        address: str | None = None,
    ) -> Self:
        """The settings for these flags, with the rest read from the environment."""
        return cls(
            _given_folder(data) if data else _default_folder(),
            os.environ.get("COMPANION_DATABASE_URL") or None,
            os.environ.get("COMPANION_SECRET") or None,
            lan,
            proxy,
            address,
        )

    @property
    def sqlite_file(self) -> Path:
        """Where the database is, unless it is PostgreSQL."""
        return self.data / "companion.sqlite3"

    @property
    def pocket_site(self) -> Path | None:
        """The folder of the built app for a phone alone. It is offered only behind https."""
        folders = (self.data / "pocket", _CHECKOUT / "dist" / "pocket") if self.proxy else ()
        return next((folder for folder in folders if (folder / "release.json").is_file()), None)

    def prepare_folder(self) -> None:
        """Make sure that the data folder exists, can be written to, and has a secret."""
        from filelock import FileLock  # The build for a phone alone leaves it out.

        path = self.data / "secret"
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.data / "secret.lock"):
                if not (self.secret or (path.exists() and path.stat().st_size)):
                    path.touch(mode=0o600)
                    path.write_text(secrets.token_hex(32))
        except OSError as error:
            raise SetupError(
                f"Cannot write to the data folder {self.data} ({error.strerror}). Choose another"
                " with --data."
            ) from None

    def read_secret(self) -> str:
        """The secret that signs cookies, once the folder has been prepared."""
        return self.secret or (self.data / "secret").read_text()

    def owner_token(self) -> str:
        """The secret in the address of the page that lists all of the server's tables."""
        return hmac.new(self.read_secret().encode(), b"everything", "sha256").hexdigest()[:32]


def _given_folder(data: str | os.PathLike[str]) -> Path:
    try:
        return Path(data).expanduser().absolute()
    except RuntimeError:
        raise SetupError(f"{data} is in nobody's home folder. Give its whole path.") from None


def _default_folder() -> Path:
    """The data folder. Flask's own default would be deleted with the virtual environment."""
    from platformdirs import user_data_path  # The build for a phone alone leaves it out.

    if (_CHECKOUT / "pyproject.toml").is_file() and (_CHECKOUT / "instance").is_dir():
        return _CHECKOUT / "instance"
    return user_data_path("companion", appauthor=False)
