"""The home page, the set-up of a new table or group, and each game's rules."""

import secrets
from typing import Any

from flask import Blueprint, Response, abort, make_response, render_template, request, url_for
from wtforms import Field, HiddenField, RadioField

from companion.reports.games import reporter_type
from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.basics.limits import MAX_NAMES
from companion.scoring.basics.names import Names, one_line, with_name
from companion.scoring.basics.options import with_defaults
from companion.scoring.games.registry import GAMES
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.decisions import name_group
from companion.scoring.log.book import Book
from companion.scoring.money.coin import read_coin
from companion.scoring.table.game import Game
from companion.scoring.table.header import Header, check_players
from companion.storage.errors import StorageError
from companion.web.core.access import open_table, start_table
from companion.web.core.app_state import app_state, host, services
from companion.web.core.links import key_secret
from companion.web.core.remembered import my_groups, my_tables
from companion.web.core.responses import go_to
from companion.web.forms.base import AppForm, FormData, option_fields
from companion.web.forms.fields import TextField, TodayField, labelled
from companion.web.games import game_or_404, screens_of
from companion.web.games.carrying_over import pass_field, ready_to_deal, total_field
from companion.web.games.lessons import four_names
from companion.web.table.screens.again import start_next_table

blueprint = Blueprint("home", __name__)


class SetupForm(AppForm):
    """The seats, the first dealer and the options of a new table."""

    title = TextField("A name for this game", render_kw={"placeholder": "Friday night"})
    today = TodayField()

    def __init__(self, game: Game, sent: FormData) -> None:
        self.game = game
        self.seats_shown = game.best_seats or game.seats[0]
        named = [seat for seat in range(MAX_NAMES) if f"seat-{seat}" in sent]
        self._seat_count = max(game.seats[-1], max(named, default=0) + 1)
        super().__init__(sent)

    def more_fields(self) -> dict[str, Any]:
        game, seats = self.game, range(self._seat_count)
        dealers = labelled({str(seat): "Deals" for seat in seats})
        totals = {f"total-{n}": total_field(f"Player {n + 1}") for n in seats}
        totals["pass"] = pass_field()
        return {
            **{f"seat-{seat}": TextField(f"Player {seat + 1}") for seat in seats},
            "dealer": RadioField(choices=dealers, validate_choice=False, default="0"),
            **option_fields(game.options, with_defaults(game.options, {})),
            **screens_of(game).settings_fields(),
            **(totals if screens_of(game).carries_over else {}),
        }

    @property
    def seats(self) -> list[TextField]:
        """The field for each seat's name, clockwise."""
        return [self.field(f"seat-{seat}") for seat in range(self._seat_count)]

    @property
    def totals(self) -> list[Field]:
        """The field for each seat's total so far, if the game can start from totals."""
        return [field for field in self if field.name.startswith("total-")]

    def book(self) -> Book:
        """The book of the table that the form describes."""
        taken = {str(n): seat.data for n, seat in enumerate(self.seats) if seat.data.strip()}
        self.check()
        earlier: Names = ()
        for seat in (seat for seat in self.seats if seat.data.strip()):
            with self.blame(seat):
                earlier = with_name(earlier, seat.data)
        with self.blame(
            next((seat for seat in self.seats if not seat.data.strip()), self.seats[-1])
        ):
            names = check_players(self.game, earlier)
        options, coin = self.chosen_options(self.game.options), None
        with self.blame(self.title):
            title = one_line(self.title.data, "A title")
        if "coin" in self:
            with self.blame(self["coin"]):
                coin = read_coin(self.field("coin").data)
        book = Book.begin(Header(self.game, names, options, title, coin, self.today.day))
        dealer = self["dealer"].data if self["dealer"].raw_data else next(iter(taken))
        if dealer not in taken:
            raise Unreadable("The first dealer's seat is empty. Pick a seat with a name in it.")
        for number, seat in enumerate(self.seats):
            if self.data.get(f"total-{number}") and not seat.data.strip():
                with self.blame(seat):
                    raise Unreadable(
                        "This seat has a total but no name. Name it, or clear the total."
                    )
        totals = [self.data.get(f"total-{seat}") or 0 for seat in taken]
        return ready_to_deal(book, totals, self.data.get("pass"), list(taken).index(dealer))


@blueprint.get("/")
def home() -> str:
    """Offer to go on with the latest game or start another, and list this browser's others."""
    if app_state().config.demo:
        groups, _ = services().groups.open_all()
        tables, _ = services().tables.open_all()
    else:
        groups, tables = my_groups.open_all(), my_tables.open_all()
    # Except for the newest two, a table is left out if its group is listed.
    listed = {group.head.id for group in groups}
    tables[2:] = (table for table in tables[2:] if table.head.group_id not in listed)
    going_on = (t for t in tables[:2] if not (t.log.table.winners or t.log.offers_next_table))
    current = next(going_on, None)
    return render_template(
        "site/home.html",
        current=current,
        emblems={game.id: screens_of(game).emblem for game in GAMES.values()},
        groups=[(opened, len(debts_of(opened.group).settlement.due)) for opened in groups],
        tables=[table for table in tables if table is not current],
        offers_pocket=app_state().config.pocket_site,
    )


class NewGroupForm(AppForm):
    """Names a new group."""

    name = TextField("What is it called?", render_kw={"placeholder": "Friday nights"})
    once = HiddenField(default=secrets.token_urlsafe)


@blueprint.route("/new-group", methods=["GET", "POST"])
def new_group() -> Response:
    """Start a group, and go on to its first table. A form that is sent twice makes one group."""
    form, problem, status = NewGroupForm(request.form), None, 200
    try:
        if request.method == "POST":
            name = name_group(form.name.data)
            host().count_new_table()
            key = (
                services().groups.create(name, (), key_secret(form.once.data or "", name.name)).key
            )
            my_groups.add(key)
            return go_to(url_for("new_table.new_table", key=key))
    except (Refusal, StorageError) as failure:
        problem, status = str(failure), 422 if isinstance(failure, Refusal) else 503
    return make_response(render_template("site/new_group.html", form=form, problem=problem), status)


@blueprint.route("/new/<game_id>", methods=["GET", "POST"])
def new(game_id: str) -> Response:
    """Set a table up. The query may fill the form in."""
    form = SetupForm(game_or_404(game_id), request.form or request.args)
    problem, status = None, 200
    try:
        if request.method == "POST":
            return _begin(form.book())
    except (Refusal, StorageError) as failure:
        problem, status = str(failure), 422 if isinstance(failure, Refusal) else 503
    page = render_template(
        "site/new.html", form=form, problem=problem, once=secrets.token_urlsafe()
    )
    return make_response(page, status)


@blueprint.get("/rules/<game_id>")
def rules(game_id: str) -> str:
    """Show how a game is played, with its options at their defaults."""
    game = game_or_404(game_id)
    return render_template(
        "site/rules.html",
        game=game,
        options=with_defaults(game.options, {}),
        say=reporter_type(game),
        players=four_names(),
        practice_url=screens_of(game).has_lesson and url_for(".practice", game_id=game.id),
    )


@blueprint.get("/practice/<game_id>")
def practice(game_id: str) -> str:
    """Play a hand against the app, to learn the game."""
    game = game_or_404(game_id)
    lesson = screens_of(game).lesson((), request.args) or abort(404)
    return render_template("site/practice.html", game=game, lesson=lesson)


def _begin(book: Book) -> Response:
    """Store a new table and go to it. A form that is sent twice makes one table."""
    if after := request.form.get("after"):
        key = start_next_table(open_table(after), book, None).key
    else:
        key = start_table(book, request.form.get("once", "")).key
    my_tables.add(key)
    return go_to(url_for("play.play", key=key))
