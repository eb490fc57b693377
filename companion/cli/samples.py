"""The tables and groups that `companion demo` starts with."""

from collections.abc import Iterator
from datetime import date, datetime
from importlib.resources import files
from random import Random

from companion.files import read_book
from companion.scoring.basics.options import with_defaults
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.actions import NameGroup
from companion.scoring.groups.rounds import MIX, Round
from companion.scoring.log.book import Book
from companion.service.group_writes import add_table
from companion.service.nights import start_round
from companion.service.services import Services

CLUB = "Ada Bo Cleo Dev Elsa Femi Gus Hana Ivo Jun Kit Lena Max Nell Omar Pia"
HANDS_A_MATCH = 4
POINTS = ((15, 6, 4, 1), (19, 4, 3, 0), (13, 8, 5, 0), (17, 5, 2, 2), (22, 3, 1, 0))


def make_samples(services: Services) -> Iterator[tuple[str, str]]:
    """Store the samples. Yields what each one is, with the path of its page."""
    for book in _books("demo"):
        yield book.game.title, f"/t/{services.tables.start(book).key}"
    nights = [add_table(book, book.header.day or date.min) for book in _books("demo/group")]
    yield "A group", f"/g/{services.groups.create(NameGroup('Fridays'), nights).key}"
    yield "A club night", _club_night(services, datetime.now().astimezone().date())


def _books(folder: str) -> list[Book]:
    records = sorted(files("companion").joinpath(*folder.split("/")).iterdir(), key=str)
    return [read_book(record.read_bytes()) for record in records if record.is_file()]


def _club_night(services: Services, day: date) -> str:
    """Sixteen people who have played one round of Hearts, and are in the middle of the next."""
    lots, game = Random(1), GAMES["hearts"]
    options = with_defaults(game.options, {"hands": str(HANDS_A_MATCH)})
    opened = services.groups.create(NameGroup("The Hearts Club"))
    for number, hands_played in ((1, [HANDS_A_MATCH] * 4), (2, [2, 4, 1, 3])):
        drawn = Round.checked(game, options, day, number, CLUB.split()).drawn(opened.group, MIX, 1)
        changes = [
            change._replace(table=_with_hands(change.table, hands, lots))
            for change, hands in zip(start_round(opened.group, drawn), hands_played, strict=True)
            if isinstance(change.table, Book)
        ]
        written = services.groups.write(opened, changes)
        assert written
        opened = written.opened
    return f"/g/{opened.key}/nights/{day}"


def _with_hands(book: Book, count: int, lots: Random) -> Book:
    for points in lots.sample(POINTS, count):
        scores = map("{} {}".format, lots.sample(book.names, len(points)), points)
        book = book.enter_text([(1, f"scores: {', '.join(scores)}")])
    return book
