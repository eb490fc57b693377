"""The pages outside any table: home, setting one up, importing one, and the rules."""

from typing import Any

from flask import Blueprint, Response, abort, make_response, render_template, request
from wtforms import FieldList, Form, StringField

from companion.scoring.book import Book
from companion.scoring.coin import read_coin
from companion.scoring.entries import Deals
from companion.scoring.errors import Refusal, Unreadable
from companion.scoring.game import Game
from companion.scoring.games import GAMES
from companion.scoring.header import Header, checked_players
from companion.scoring.limits import MAX_NAMES
from companion.scoring.names import one_line
from companion.scoring.options import with_defaults
from companion.scoring.record.decoding import decode
from companion.scoring.stored import NewerFormat
from companion.storage.errors import StorageError
from companion.tables import NoSuchTable, OpenTable
from companion.web.access import forget, keep, kept_tables, start_table
from companion.web.forms import WholeNumber, sent_options, validated
from companion.web.responses import go_to
from companion.web.screen import table_path
from companion.web.services import services

blueprint = Blueprint("home", __name__)


class SetupForm(Form):
    seat = FieldList(StringField(default=""), max_entries=MAX_NAMES)
    dealer = WholeNumber(range(MAX_NAMES), "Pick who deals first.", blank=True)
    title = StringField(default="")
    coin = StringField(default="")


@blueprint.get("/")
def home() -> str:
    tables = list(services().tables.every_table()) if services().config.demo else _kept()
    return render_template("home.html", tables=tables)


@blueprint.route("/new/<game_id>", methods=["GET", "POST"])
def new(game_id: str) -> Response:
    game = game_or_404(game_id)
    context = {"game": game, "seats_sent": sum(n.startswith("seat-") for n in request.values)}
    if request.method == "GET":
        return Response(render_template("new.html", problem=None, **context))
    try:
        return begin(_set_up(game, validated(SetupForm(request.form))))
    except (Refusal, StorageError) as error:
        return _again("new.html", error, str(error), **context)


@blueprint.route("/import", methods=["GET", "POST"])
def import_record() -> Response:
    if request.method == "GET":
        return Response(render_template("import.html", text="", problem=None))
    upload, text = request.files.get("file"), request.form.get("text", "")
    try:
        if upload and upload.filename:
            text = decode(upload.read())  # Shown in the box if it is refused, to be mended there.
        if not text.strip():
            raise Unreadable("There is no record here. Choose a file, or paste one.")
        return begin(Book.read(text))
    except (Refusal, StorageError) as error:
        line = getattr(error, "line", None)
        return _again(
            "import.html", error, f"Line {line}: {error}" if line else str(error), text=text
        )


@blueprint.get("/rules/<game_id>")
def rules(game_id: str) -> str:
    game = game_or_404(game_id)
    return render_template("rules.html", game=game, options=with_defaults(game.options, {}))


def begin(book: Book) -> Response:
    table = start_table(book)
    keep(table.key, None)
    return go_to(table_path(table))


def _again(template: str, error: Exception, problem: str, **context: Any) -> Response:
    status = 422 if isinstance(error, Refusal) else 503
    return make_response(render_template(template, problem=problem, **context), status)


def game_or_404(game_id: str) -> Game:
    return GAMES.get(game_id) or abort(404)


def _set_up(game: Game, form: SetupForm) -> Book:
    seats = {int(field.name.partition("-")[2]): field.data or "" for field in form.seat}
    taken = [seat for seat, name in seats.items() if name.strip()]
    names = checked_players(game, map(seats.__getitem__, taken))
    options = sent_options(game.options, with_defaults(game.options, {}))
    title, coin = one_line(form.title.data or "", "A title"), read_coin(form.coin.data or "")
    book = Book.begin(Header(game, names, options, title, coin))
    if form.dealer.data in (None, taken[0]):
        return book
    if form.dealer.data not in taken:
        raise Unreadable("The first dealer's seat is empty. Pick a seat with a name in it.")
    return book.entering(Deals(taken.index(form.dealer.data)))


def _kept() -> list[OpenTable]:
    """Newest first, and by the scoring link where this browser has both."""
    found: dict[int, OpenTable] = {}
    for key in reversed(kept_tables()):
        try:
            table = services().tables.open(key)
        except NoSuchTable:
            forget(key)
        except NewerFormat:
            continue
        else:
            if table.can_write or table.id not in found:
                found[table.id] = table
    return list(found.values())
