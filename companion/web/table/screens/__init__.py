"""The screens of a table, a blueprint a feature."""

from companion.web.table.screens import (
    again,
    cards,
    grouping,
    hands,
    history,
    invite,
    menu,
    play,
    referee,
    results,
    seats,
    settings,
    settle,
)

BLUEPRINTS = tuple(
    feature.blueprint
    for feature in (
        play,
        referee,
        hands,
        cards,
        settle,
        seats,
        results,
        history,
        invite,
        menu,
        settings,
        again,
        grouping,
    )
)
