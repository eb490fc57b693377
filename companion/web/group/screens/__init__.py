"""The screens of a group, a blueprint a feature, and its JSON API."""

from companion.web.group.screens import (
    adding,
    debts,
    history,
    invite,
    nights,
    people,
    season,
    settings,
)

BLUEPRINTS = tuple(
    feature.blueprint
    for feature in (nights, season, people, debts, adding, invite, history, settings)
)
