"""A session cookie that survives a wrong clock, since a laptop's clock is often set back."""

from datetime import UTC, datetime
from typing import Any

from flask import Flask
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature


class ClocklessSessions(SecureCookieSessionInterface):
    """Ignores a cookie's age. Flask would treat a cookie signed in the future as expired."""

    def open_session(self, app: Flask, request: Any) -> SecureCookieSession:
        signer = self.get_signing_serializer(app)
        assert signer
        try:
            return self.session_class(
                signer.loads(request.cookies.get(self.get_cookie_name(app), ""))
            )
        except BadSignature:
            return self.session_class()

    def get_expiration_time(self, app: Flask, session: Any) -> datetime | None:
        """A date far ahead. The browser cuts that to 400 days, by its own clock."""
        return datetime(2200, 1, 1, tzinfo=UTC) if session.permanent else None
