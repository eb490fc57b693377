"""What one running app keeps between requests."""

from dataclasses import dataclass

from flask import Flask, current_app
from flask_htmx import HTMX

from companion.config import Config
from companion.service.services import Services
from companion.web.core.host import Host

htmx = HTMX()


@dataclass(frozen=True)
class AppState:
    """The objects that all views share."""

    config: Config
    host: Host
    services: Services


def app_state(app: Flask = current_app) -> AppState:
    """The state of an app. By default, that is the app which is answering this request."""
    state: AppState = app.extensions["companion"]
    return state


def services() -> Services:
    """The tables and groups of the current app."""
    return app_state().services


def host() -> Host:
    """Where the current app is running."""
    return app_state().host
