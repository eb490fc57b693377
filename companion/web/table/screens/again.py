"""Play again: starting the next table, and taking the other phones to it."""

from dataclasses import replace
from typing import Any

from flask import Response, abort, request, url_for
from wtforms import BooleanField

from companion.reports.wording import title_for_group
from companion.scoring.basics.errors import Refusal
from companion.scoring.basics.names import Names, Player
from companion.scoring.basics.options import Options, with_defaults
from companion.scoring.groups.decisions import name_group
from companion.scoring.groups.habits import new_book, usual_options
from companion.scoring.groups.scorecard import Scorecard
from companion.scoring.log.book import Book
from companion.scoring.log.next_deal import pass_in_play
from companion.scoring.table.game import Game
from companion.scoring.table.header import Header, check_players
from companion.service.nights import date_after
from companion.service.opened import OpenedGroup, OpenedTable
from companion.web.core.access import founding_secret, group_of, remember_group_of
from companion.web.core.app_state import host, services
from companion.web.core.remembered import remember_owner
from companion.web.core.responses import go_to
from companion.web.core.screens import for_scorers, live
from companion.web.forms.base import AppForm
from companion.web.forms.fields import HiddenNumber, TextField, TodayField
from companion.web.games import game_or_404
from companion.web.table.current import current_table, draw, me, table_blueprint
from companion.web.table.screens import next_round

blueprint = table_blueprint("again")


class AgainForm(AppForm):
    """Picks the next game, and which of the players who had left or retired are back."""

    game = TextField()
    today = TodayField()
    version = HiddenNumber(optional=True)

    asked = BooleanField()
    """Present if the form had a box for each such player."""

    def more_fields(self) -> dict[str, Any]:
        return {
            f"back-{player}": BooleanField() for player in current_table().log.table.seating.ring
        }


@blueprint.get("/again")
@for_scorers
@live
def choose() -> str:
    """Offer another game with the same players."""
    group = group_of(current_table())
    return draw("again", "Play again", group=group and group.group, retired=_retired(group))


@blueprint.post("/again")
@for_scorers
def play_again() -> Response:
    """Start the next table, unless another phone just has. Both tables end up in one group."""
    form, table = AgainForm(request.form), current_table()
    game, old, group = game_or_404(form.game.data), table.log.book, group_of(table)
    seating, retired = old.table.seating, _retired(group)
    if retired - seating.away and not form.asked.data:
        return go_to(url_for(".choose"))
    here = [p for p in seating.ring if p not in seating.away | retired or form[f"back-{p}"].data]
    names = _as_the_group_knows(group, tuple(old.names[p] for p in here))
    if game is old.game:
        options, coin = Scorecard.of(table.log).options, old.header.coin
    else:
        options = usual_options(group.group, game) if group else with_defaults(game.options, {})
        coin = None
    try:
        if group:
            book = new_book(group.group, game, names, options, form.today.day)
        else:
            header = Header(game, check_players(game, names), options, "", coin, form.today.day)
            book = Book.begin(header)
    except Refusal:  # The players do not suit the game, so show the set-up form, filled in.
        return _to_set_up(game, names, options)
    following = start_next_table(table, book, form.version.data)
    begun = following.log.now.header
    if begun.game is not game or {*begun.names} != {*book.names}:
        return go_to(url_for("results.scores", overtaken=1))
    return _join(following)


@blueprint.get("/carry-on")
@for_scorers
def carry_on() -> Response:
    """Set up a table that goes on from these totals, for when someone comes or goes."""
    log = current_table().log
    table, names = log.table, _as_the_group_knows(group_of(current_table()), log.table.names)
    filled: dict[str, Any] = {f"total-{seat}": total for seat, total in enumerate(table.totals)}
    filled["pass"] = pass_in_play(log.book)
    dealer = table.open_hand.dealer if table.open_hand else table.seating.next_dealer
    options = dict(table.options)
    if table.hand_limit and (limit := log.game.hands_option):  # The totals become one hand.
        options[limit.name] = str(max(table.hand_limit - table.current_number, 0) + 2)
    return _to_set_up(log.game, names, options, dealer=dealer, **filled)


def _to_set_up(game: Game, names: Names, options: Options, **filled: Any) -> Response:
    """Go to the set-up form, filled in, of a table that is to follow this one."""
    filled |= {f"seat-{seat}": name for seat, name in enumerate(names)}
    filled |= {f"option-{name}": value for name, value in options.items()}
    return go_to(url_for("home.new", game_id=game.id, after=current_table().key, **filled))


def start_next_table(table: OpenedTable, book: Book, seen: int | None) -> OpenedTable:
    """Start the table that follows another, and remember their group in this browser."""
    host().count_new_table()
    if today := book.header.day:
        book = replace(book, header=replace(book.header, day=date_after([table], today)))
    name = name_group(title_for_group(table.log.book))
    following = services().groups.play_again(table, book, seen, name, founding_secret(table))
    remember_group_of(services().tables.open(table.key))
    return following


@blueprint.get("/next")
def next_table() -> Response:
    """Go to the table that followed this one. A watcher here is a watcher there too.

    With `tv` in the query, go to its big screen.
    """
    if current_table().log.next_round:
        return next_round.follow()
    gone = "That game has been deleted."
    if host().has_other_phones:
        gone = "That game has been deleted, or its links replaced. Ask whoever keeps its score."
    remember_group_of(current_table())
    return _join(services().groups.next_table(current_table()) or abort(410, gone))


def _retired(group: OpenedGroup | None) -> set[Player]:
    """The table's players who have retired from its group."""
    if group is None:
        return set()
    people = group.group.people_at(current_table().head.number)
    return {player for player, person in people.items() if person in group.group.retired}


def _as_the_group_knows(group: OpenedGroup | None, names: Names) -> Names:
    called = group.group.names_at(current_table().head.number) if group else {}
    return tuple(dict.fromkeys(called.get(name, name) for name in names))


def _join(new: OpenedTable) -> Response:
    table, names = current_table(), new.log.table.names
    mine: Names = ()
    if (player := me()) is not None:
        mine = _as_the_group_knows(group_of(table), (table.log.table.names[player],))
    remember_owner(new, next((names.index(name) for name in mine if name in names), None))
    return go_to(
        url_for("results.big_screen" if "tv" in request.args else "play.play", key=new.key)
    )
