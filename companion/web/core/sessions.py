"""A session cookie that outlasts a wrong clock. A laptop's is often set back, or resets."""

from datetime import UTC, datetime
from typing import Any

from flask import Flask
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature


class ClocklessSessions(SecureCookieSessionInterface):
    """Flask's own takes a cookie that was signed in the future for an expired one."""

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
        """As long as the browser allows, which is 400 days by its own clock."""
        return datetime(2200, 1, 1, tzinfo=UTC) if session.permanent else None
