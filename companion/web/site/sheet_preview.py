"""The preview of a sheet: the games that would be imported, with every guess open to change."""

import secrets
import zlib
from typing import NamedTuple

from wtforms.form import BaseForm

from companion.scoring.basics.errors import Ambiguous, Impossible, Refusal, Unreadable
from companion.scoring.basics.limits import MAX_NUMBER
from companion.scoring.basics.words import counted
from companion.scoring.groups.decisions import name_group
from companion.service.imports import DatedGames, import_games
from companion.service.opened import OpenedGroup
from companion.sheets.games.books import book_of, flaw_of, names_of, totals_of
from companion.sheets.games.evidence import guess_rules
from companion.sheets.games.matching import ImportedGame, earlier_corrections, names_in_group
from companion.sheets.games.parsed import (
    NumberKind,
    ParsedSheet,
    ReadSettings,
    SheetGame,
    SheetHand,
)
from companion.sheets.games.reader import read_sheet
from companion.sheets.grid.cells import read_cell
from companion.sheets.grid.tabs import Tab
from companion.web.core.access import open_group
from companion.web.core.app_state import host, services
from companion.web.core.links import key_secret
from companion.web.core.remembered import my_groups
from companion.web.forms.base import FormData
from companion.web.forms.fields import labelled
from companion.web.site.sheet_form import (
    SheetForm,
    SheetGameForm,
    pack_tabs,
    text_form,
    unpack_tabs,
)


class HandToCorrect(NamedTuple):
    """A hand that is impossible as the sheet has it."""

    hand: SheetHand
    """The hand with any corrections that were typed."""
    flaw: str
    """Why the hand is still impossible, or an empty string if it has been corrected."""
    form: BaseForm
    """A field for each player's points."""


class GamePreview(NamedTuple):
    """One game as it would be imported, with any corrections that were typed."""

    game: SheetGame
    form: SheetGameForm
    to_correct: list[HandToCorrect]
    imported: ImportedGame | None

    @property
    def scores(self) -> list[tuple[str, int]]:
        """Each player's name and final score."""
        return list(zip(names_of(self.game), totals_of(self.game), strict=True))

    @property
    def is_new(self) -> bool:
        """Whether the group lacks the game, or has only an outdated version of it."""
        return not self.imported or self.imported.is_outdated


class SheetPreview:
    """A sheet's games as they would be imported, and the forms that change them."""

    def __init__(
        self, sent: FormData | None, tabs: list[Tab] | None = None, name: str = ""
    ) -> None:
        """Give either the form that was `sent`, or a new sheet's `tabs` and a group `name`."""
        self._sent, self.problem = sent, ""
        self.form = form = SheetForm(sent, {"name": name or "Hearts"})
        self.settings, self.parsed = self._read_as_sent() if tabs is None else self._guess(tabs)
        games = self.parsed.games
        self._dated = DatedGames(games, self.parsed.days(self.form.dates.data))
        if tabs is not None:
            opened = self._dated.likeliest(my_groups.open_all())
            form["group"].data = opened.key if opened else ""
        self.into = open_group(key) if (key := form["group"].data) else None

        # Ticks and dates belong to games by position, so they lapse if the games may have changed.
        self._checksum = _checksum(games, self._dated.days, key or "")
        self._is_as_shown = form.checksum.data == self._checksum
        form.checksum.data = self._checksum
        blank = [*sorted(self.settings.playing), *(n for game in games for n in game.blank_names)]
        form.playing.choices = labelled({name: name for name in blank})

        imported = self._dated.known_to(self.into) if self.into else {}
        in_group = names_in_group(self.into.group, games, imported) if self.into else {}
        names = {n: (n, in_group.get(n, n)) for game in games for n in names_of(game)}
        self.names_form = text_form(sent, "called", names)
        self.games = [self._game(index, imported.get(index)) for index in range(len(games))]
        self.to_add = {i: g for i, g in enumerate(self.games) if g.form.wanted.data and g.is_new}
        self.to_correct = [hand for game in self.to_add.values() for hand in game.to_correct]

    @property
    def newcomers(self) -> list[str]:
        """The names of the people whom the import would add to an existing group."""
        if not self.into:
            return []
        group, renames = self.into.group, self.names_form.data
        names = dict.fromkeys(renames[n] for g in self.to_add.values() for n in names_of(g.game))
        return [name for name in names if group.roster.find(name) is None]

    def store(self) -> OpenedGroup:
        """Add the ticked games to the group. Raises a Refusal if a question is still open."""
        self._require_answers()
        options, renames, today = self.settings.rules, self.names_form.data, self.form.today.day
        books = {
            index: book_of(each.game, options, each.form.day.day or today, renames)
            for index, each in self.to_add.items()
        }
        if not (books or self.into):
            raise Unreadable("No game is ticked. Tick those to import.")
        host().count_new_table()
        target = self.into or name_group(self.form.name.data)
        once = key_secret(self.form.once.data or "", self._checksum)
        return import_games(services().groups, target, self._dated, books, today, once)

    def _require_answers(self) -> None:
        if self.problem:
            raise Unreadable(self.problem)
        if not self.settings.numbers:
            raise Ambiguous("Say whether the numbers are each hand's points, or running totals.")
        if self.parsed.date_in_doubt(self.form.dates.data):
            raise Ambiguous("Say whether the dates have the day first, or the month.")
        if not self._is_as_shown:
            raise Ambiguous("That changes what would be imported. Look it over, and import again.")
        left = sum(bool(hand.flaw) for hand in self.to_correct)
        if left and not self.form.written.data:
            raise Impossible(
                f"{counted(left, 'hand')} cannot have happened. Correct, or keep as written.",
                code="impossible-scores",
            )

    def _guess(self, tabs: list[Tab]) -> tuple[ReadSettings, ParsedSheet]:
        """Read a new sheet, and fill the form with the sheet and with what was guessed."""
        form = self.form
        form.sheet.data, form.once.data = pack_tabs(tabs), secrets.token_urlsafe()
        parsed = read_sheet(tabs, ReadSettings())
        form.numbers.data = None if parsed.is_tied else parsed.numbers
        settings = ReadSettings(numbers=form.numbers.data, rules=guess_rules(parsed.hands, {}))
        for name, value in settings.rules.items():
            form[f"option-{name}"].data = value
        return settings, read_sheet(tabs, settings) if settings.rules else parsed

    def _read_as_sent(self) -> tuple[ReadSettings, ParsedSheet]:
        """Read the sheet in the form. If its settings give no games, `problem` says why."""
        tabs, settings = unpack_tabs(self.form.sheet.data or ""), ReadSettings()
        try:
            settings = self.form.settings()
            return settings, read_sheet(tabs, settings)
        except Refusal as refusal:
            self.problem = str(refusal)
            return settings, ParsedSheet([], NumberKind.POINTS)

    def _earlier_corrections(
        self, game: SheetGame, imported: ImportedGame | None
    ) -> dict[int, tuple[int, ...]]:
        if not (self.into and imported and imported.is_outdated):
            return {}
        table = services().tables.open(self.into.table_key(imported.member.number)).log.table
        return earlier_corrections(self.into.group, game, imported.member, table)

    def _game(self, index: int, imported: ImportedGame | None) -> GamePreview:
        game, day, options = (
            self.parsed.games[index],
            self._dated.days[index],
            self.settings.rules,
        )
        hands, to_correct = list(game.hands), []
        earlier = self._earlier_corrections(game, imported)
        for number, hand in enumerate(game.hands):
            if flaw_of(hand, options):
                seats = enumerate(
                    zip(names_of(game), earlier.get(number, hand.points), strict=True)
                )
                fields = {str(seat): (name, str(points)) for seat, (name, points) in seats}
                points_form = text_form(
                    self._sent, f"correct-{_checksum(game.names, hand)}", fields
                )
                hands[number] = hand = _corrected(hand, points_form)
                to_correct.append(HandToCorrect(hand, flaw_of(hand, options), points_form))
        sent = self._sent if self._is_as_shown else None
        form = SheetGameForm(sent, prefix=f"game-{index}", day=day.isoformat() if day else "")
        return GamePreview(game._replace(hands=hands), form, to_correct, imported)


def _corrected(hand: SheetHand, form: BaseForm) -> SheetHand:
    """The hand with the points that are in its form."""
    cells = [read_cell(field.data[:20]) for field in form]
    points = tuple(min(cell.number or 0, MAX_NUMBER) for cell in cells)
    bad_cell = next((cell.text for cell in cells if cell.is_word), "")
    if points == hand.points and not bad_cell:
        return hand
    return hand._replace(points=points, bad_cell=bad_cell)


def _checksum(*values: object) -> str:
    return str(zlib.crc32(ascii(values).encode()))
