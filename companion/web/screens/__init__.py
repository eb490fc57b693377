"""The screens of a table, a blueprint a feature."""

from companion.web.screens import invite, mend, play, referee, seats, settings, settle, story

BLUEPRINTS = tuple(
    feature.blueprint for feature in (play, referee, mend, settle, seats, story, invite, settings)
)
