"""What a sheet was taken to say, with each guess open to change."""

import secrets
import zlib
from dataclasses import replace
from typing import Any, NamedTuple

from companion.scoring.basics.dates import Day, read_day
from companion.scoring.basics.errors import Ambiguous, Impossible, Refusal, Unreadable
from companion.scoring.basics.limits import MAX_NUMBER
from companion.scoring.basics.options import Options
from companion.scoring.basics.words import counted
from companion.scoring.groups.decisions import name_group
from companion.scoring.log.book import Book
from companion.service.imports import DatedGames, import_games
from companion.service.links import GroupLink
from companion.sheets.games.books import book_of, flaw_of, names_of, totals_of
from companion.sheets.games.matching import ImportedGame, earlier_corrections, names_in_group
from companion.sheets.games.parsed import (
    NumberKind,
    ParsedSheet,
    ReadSettings,
    Shape,
    SheetGame,
    SheetHand,
)
from companion.sheets.games.reader import read_sheet
from companion.sheets.games.splitting import SplitRule
from companion.sheets.grid.cells import read_cell
from companion.sheets.grid.tabs import Tab
from companion.web.core.access import count_new_table, key_secret, open_group
from companion.web.core.app_state import app_state
from companion.web.core.remembered import kept_groups
from companion.web.forms.base import FormData
from companion.web.site.sheet_form import SCORING_OPTIONS, GuessForm, packed


class Slip(NamedTuple):
    """A hand that the sheet has wrong, as it stands after any correction."""

    hand: SheetHand
    flaw: str
    fields: list[tuple[str, str, str]]
    """For each player, their name, and the name and the content of their field."""


class Shown(NamedTuple):
    """One game, as it would be imported."""

    game: SheetGame
    day: str
    slips: list[Slip]
    known: ImportedGame | None
    is_wanted: bool

    @property
    def scores(self) -> list[tuple[str, int]]:
        """The final scores, by name."""
        return list(zip(names_of(self.game), totals_of(self.game), strict=True))

    @property
    def is_new(self) -> bool:
        """Whether the group lacks it, or has an earlier state of it."""
        return not self.known or self.known.is_outdated


class Preview:
    """A sheet, read as a form says. With no form yet, everything is guessed."""

    def __init__(self, tabs: list[Tab], sent: FormData | None, name: str = "") -> None:
        self.form, self.sheet, self.trouble = (
            GuessForm(sent, {"name": name or "Hearts"}),
            packed(tabs),
            "",
        )
        self.once = sent.get("once", "") if sent else secrets.token_urlsafe()
        if sent is None:
            self.choices, self.reading = self._guess(tabs)
        else:
            self.choices, self.reading = self._read_as_told(tabs, sent)
        self.guessed_shape = (sent and sent.get("guessed-shape")) or self.reading.shape
        self.dated = DatedGames(self.reading.games, self.reading.days(self.choices.dates))
        if sent is None:
            link = self.dated.likeliest(kept_groups())
            self.form["group"].data = link.key if link else ""
        self.link = open_group(key) if (key := self.form["group"].data) else None
        # What was typed about single games is void once they may be other games.
        self.shown = str(
            zlib.crc32(ascii((self.reading.games, self.dated.days, key or "")).encode())
        )
        self.is_as_shown = bool(sent) and sent is not None and sent.get("shown") == self.shown
        self._sent: Any = sent or {}
        known = self.dated.known_to(self.link) if self.link else {}
        self._known_as = (
            names_in_group(self.link.group, self.reading.games, known) if self.link else {}
        )
        self.games = [
            self._game(place, known.get(place)) for place in range(len(self.reading.games))
        ]

    @property
    def called(self) -> dict[str, str]:
        """What each of the sheet's names is to be called."""
        names = dict.fromkeys(name for game in self.reading.games for name in names_of(game))
        return {n: self._sent.get(f"called-{n}", self._known_as.get(n, n)) for n in names}

    @property
    def newcomers(self) -> list[str]:
        """Those whom the import would add to an existing group."""
        if not self.link:
            return []
        group, called = self.link.group, self.called
        names = dict.fromkeys(called[n] for shown in self.coming for n in names_of(shown.game))
        return [name for name in names if group.roster.find(name, group.version) is None]

    @property
    def idle(self) -> list[str]:
        """The names that a game has a blank column for."""
        blank = (name for game in self.reading.games for name in game.blank_names)
        return list(dict.fromkeys([*sorted(self.choices.playing), *blank]))

    @property
    def coming(self) -> list[Shown]:
        """The games that would be added."""
        return [shown for shown in self.games if shown.is_wanted and shown.is_new]

    @property
    def slips(self) -> list[Slip]:
        """Their hands that the sheet has wrong."""
        return [slip for shown in self.coming for slip in shown.slips]

    def store(self) -> GroupLink:
        """Put the games in their group, if nothing is left to ask."""
        self._require_answers()
        options, called, today = self.choices.options, self.called, self.form.today.day
        books: dict[int, Book] = {}
        for place, shown in enumerate(self.games):
            if shown.is_wanted and shown.is_new:
                books[place] = book_of(shown.game, options, read_day(shown.day) or today, called)
        if not (books or self.link):
            raise Unreadable("No game is ticked. Tick those to import.")
        count_new_table()
        into = self.link or name_group(self.form.name.text)
        once = key_secret(self.once, self.shown)
        return import_games(app_state().groups, into, self.dated, books, today, once)

    def _require_answers(self) -> None:
        if self.trouble:
            raise Unreadable(self.trouble)
        if not self.choices.numbers:
            raise Ambiguous("Say whether the numbers are each hand's points, or running totals.")
        if self.reading.date_in_doubt(self.choices.dates):
            raise Ambiguous("Say whether the dates have the day first, or the month.")
        if not self.is_as_shown:
            raise Ambiguous("That changes what would be imported. Look it over, and import again.")
        if (left := sum(bool(slip.flaw) for slip in self.slips)) and not self.form.written.data:
            raise Impossible(
                f"{counted(left, 'hand')} cannot have happened. Correct, or keep as written.",
                code="impossible-scores",
            )

    def _guess(self, tabs: list[Tab]) -> tuple[ReadSettings, ParsedSheet]:
        reading, form = read_sheet(tabs, ReadSettings()), self.form
        rules: Options = reading.best_rules({})
        choices = ReadSettings(
            reading.shape, None if reading.is_tied else reading.numbers, rules=rules
        )
        form.shape.data, form.numbers.data, form.split.data = (
            choices.shape,
            choices.numbers,
            choices.split,
        )
        for name, value in rules.items():
            form[f"option-{name}"].data = value
        return choices, read_sheet(tabs, replace(choices, shape=None)) if rules else reading

    def _read_as_told(self, tabs: list[Tab], sent: FormData) -> tuple[ReadSettings, ParsedSheet]:
        form, choices = self.form, ReadSettings()
        shape = next((shape for shape in Shape if shape == form.shape.data), None)
        try:
            choices = ReadSettings(
                None if shape == sent.get("guessed-shape") else shape,  # Tabs may differ in shape.
                next((numbers for numbers in NumberKind if numbers == form.numbers.data), None),
                next(
                    (split for split in SplitRule if split == form.split.data), SplitRule.AS_MARKED
                ),
                form.dates.data,
                form.chosen_options(SCORING_OPTIONS),
                frozenset(sent.getlist("playing")),
            )
            return choices, read_sheet(tabs, choices)
        except Refusal as refusal:
            self.trouble = str(refusal)
            return choices, ParsedSheet([], shape or Shape.COLUMNS, NumberKind.POINTS)

    def _corrected_before(
        self, game: SheetGame, known: ImportedGame | None
    ) -> dict[int, tuple[int, ...]]:
        if not (self.link and known and known.is_outdated):
            return {}
        table = app_state().service.open(self.link.table_key(known.member.number)).log.table
        return earlier_corrections(self.link.group, game, known.member, table)

    def _game(self, place: int, known: ImportedGame | None) -> Shown:
        game, options, day = (
            self.reading.games[place],
            self.choices.options,
            self.dated.days[place],
        )
        hands, slips, earlier = list(game.hands), [], self._corrected_before(game, known)
        for number, hand in enumerate(game.hands):
            if flaw_of(hand, options):
                mark = f"correct-{zlib.crc32(ascii((game.names, hand)).encode())}"
                fields = [
                    (name, f"{mark}-{seat}", self._sent.get(f"{mark}-{seat}", str(points)))
                    for seat, (name, points) in enumerate(
                        zip(names_of(game), earlier.get(number, hand.points), strict=True)
                    )
                ]
                hands[number] = corrected = _corrected(hand, [typed for _, _, typed in fields])
                slips.append(Slip(corrected, flaw_of(corrected, options), fields))
        own = self._sent if self.is_as_shown else {}
        is_wanted = not own or f"game-{place}" in own
        return Shown(
            game._replace(hands=hands), own.get(f"day-{place}", _iso(day)), slips, known, is_wanted
        )


def _corrected(hand: SheetHand, typed: list[str]) -> SheetHand:
    cells = [read_cell(text[:20]) for text in typed]
    points = tuple(min(cell.number or 0, MAX_NUMBER) for cell in cells)
    unread = next((cell.text for cell in cells if cell.is_word), "")
    return (
        hand
        if points == hand.points and not unread
        else hand._replace(points=points, bad_cell=unread)
    )


def _iso(day: Day | None) -> str:
    return day.isoformat() if day else ""
