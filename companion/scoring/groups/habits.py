"""What a group's next table is likely to be."""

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
    """Everyone who came last time, even to leave early, in their last seats."""
    people: list[Person] = []
    for member in reversed(group.season(group.tables[-1].day) if group.tables else ()):
        people += member.people
    return [person for person in dict.fromkeys(people) if person not in group.retired]


def usual_options(group: Group, game: Game) -> Options:
    """The options of the last such table, with the commonest of the recent targets."""
    scorecards = [
        member.scorecard for member in reversed(group.tables) if member.scorecard.game.id == game.id
    ]
    options = dict(with_defaults(game.options, scorecards[0].options if scorecards else {}))
    if scorecards and (target := game.target_option):
        targets = Counter(
            scorecard.options[target.name] for scorecard in scorecards[:RECENT_MATCHES]
        )
        options[target.name] = targets.most_common(1)[0][0]
    return options


def new_book(group: Group, game: Game, names: Iterable[str], options: Options, day: Day) -> Book:
    """The book of a new table, with the group's coin if the game has a use for one."""
    coin = group.coin if game.has(Pays) else None
    return Book.begin(Header(game, check_players(game, names), options, "", coin, day))
