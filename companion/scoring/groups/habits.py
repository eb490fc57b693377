"""Defaults for a group's next table, taken from its recent tables."""

from collections import Counter
from collections.abc import Iterable

from companion.scoring.basics.dates import Day
from companion.scoring.basics.options import Options, with_defaults
from companion.scoring.entries.payments import Pays
from companion.scoring.groups.group import Group
from companion.scoring.groups.roster import Person
from companion.scoring.log.book import Book
from companion.scoring.table.game import Game
from companion.scoring.table.header import Header, check_players

RECENT_MATCHES = 5


def usual_people(group: Group) -> list[Person]:
    """Everyone who sat at a table on the group's last date and has not retired, in seat order."""
    people: list[Person] = []
    for member in reversed(group.season(group.tables[-1].day) if group.tables else ()):
        people += member.people
    return [person for person in dict.fromkeys(people) if person not in group.retired]


def usual_options(group: Group, game: Game) -> Options:
    """The options of the group's last table of this game, with the commonest recent limits."""
    used = [m.scorecard.options for m in reversed(group.tables) if m.scorecard.game.id == game.id]
    options = dict(with_defaults(game.options, used[0] if used else {}))
    for limit in game.limits if used else ():
        values = Counter(earlier[limit.name] for earlier in used[:RECENT_MATCHES])
        options[limit.name] = values.most_common(1)[0][0]
    return options


def new_book(
    group: Group, game: Game, names: Iterable[str], options: Options, day: Day, title: str = ""
) -> Book:
    """An empty book for a new table, with the group's coin value if the game uses coins."""
    coin = group.coin if game.has(Pays) else None
    return Book.begin(Header(game, check_players(game, names), options, title, coin, day))
