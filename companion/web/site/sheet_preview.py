"""The preview of a sheet: the games that would be imported, and what would become of each."""

import zlib
from typing import NamedTuple

from wtforms.form import BaseForm

from companion.reports.wording import day_words
from companion.scoring.basics.errors import Ambiguous, Impossible, Unreadable
from companion.scoring.basics.limits import MAX_NUMBER
from companion.scoring.basics.words import counted, listed
from companion.scoring.groups.decisions import name_group
from companion.scoring.log.book import Book
from companion.service.imports import Choice, DatedGames, KnownGame, SheetImport, Status
from companion.service.logs import WriteResult
from companion.service.opened import OpenedGroup
from companion.sheets.games.books import book_of, flaw_of, names_of, totals_of
from companion.sheets.games.matching import earlier_corrections, names_in_group
from companion.sheets.games.parsed import ParsedSheet, ReadSettings, SheetGame, SheetHand
from companion.sheets.grid.cells import read_cell
from companion.web.core.access import open_group
from companion.web.core.app_state import host, services
from companion.web.core.links import key_secret
from companion.web.forms.base import FormData
from companion.web.forms.fields import labelled
from companion.web.site.sheet_form import (
    NEW_GROUP,
    SCORING_OPTIONS,
    SheetForm,
    SheetGameForm,
    text_form,
)

_DIFFERENCES = {
    Status.CHANGED: "The sheet has changed since this game was added",
    Status.SHORTER: "The group has more hands of this game",
    Status.BOTH_CHANGED: "This game has changed both in the sheet and in the group",
    Status.UNSURE: "Is this a game that the group has already?",
}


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
    known: KnownGame | None
    choice: Choice | None
    """What is to be done with the game. None if the user has yet to say."""

    @property
    def scores(self) -> list[tuple[str, int]]:
        """Each player's name and final score."""
        return list(zip(names_of(self.game), totals_of(self.game), strict=True))


class SheetPreview:
    """A sheet's games as they would be imported, and the forms that change them."""

    def __init__(
        self, sent: FormData, settings: ReadSettings, parsed: ParsedSheet, problem: str = ""
    ) -> None:
        """`problem` says why the settings that were sent give no games."""
        self._sent, self.settings, self.parsed, self.problem = sent, settings, parsed, problem
        self.form = form = SheetForm(sent)
        games = parsed.games
        self._dated = DatedGames(games, parsed.days(form.dates.data))
        self.into = None if form.group.data == NEW_GROUP else open_group(form.group.data or "")
        if self.into:
            self.into.require_scorer()

        checksum = _checksum(games, self._dated.days)
        self._is_as_shown, form.checksum.data = form.checksum.data == checksum, checksum
        blank = [*sorted(settings.playing), *(n for game in games for n in game.blank_names)]
        form.playing.choices = labelled({name: name for name in blank})

        into = self.into
        matches = self._dated.matches(into) if into else {}
        in_group = names_in_group(into.group, games, matches) if into else {}
        names = {n: (n, in_group.get(n, n)) for game in games for n in names_of(game)}
        self.names_form = text_form(sent, "called", names)
        self._renames = self.names_form.data
        self.respelled = {n: person for n, person in in_group.items() if self._renames[n] == person}
        """The names in the sheet that are taken to mean people whom the group calls otherwise."""
        known = self._dated.known_to(services(), into, matches, self._renames) if into else {}
        self.games = [self._game(index, known.get(index)) for index in range(len(games))]
        self.to_add = {
            i: g for i, g in enumerate(self.games) if g.choice not in (Choice.SKIP, None)
        }
        self.to_correct = [hand for game in self.to_add.values() for hand in game.to_correct]

    @property
    def has_choices(self) -> bool:
        """Whether the group has another version of any game."""
        return any(each.known and each.known.status is not Status.SAME for each in self.games)

    @property
    def house_rules(self) -> list[str]:
        """The house rules with which the sheet is read, where they are not the usual ones."""
        rules = self.settings.rules
        return [
            f"{o.title}, {o.label(rules[o.name]).lower()}"
            for o in SCORING_OPTIONS
            if o.name in rules
        ]

    @property
    def newcomers(self) -> list[str]:
        """The names of the people whom the import would add to an existing group."""
        if not self.into:
            return []
        names = (self._renames[n] for each in self.to_add.values() for n in names_of(each.game))
        return [name for name in dict.fromkeys(names) if self.into.group.roster.find(name) is None]

    def store(self) -> WriteResult[OpenedGroup]:
        """Add the chosen games to the group. Raises a Refusal if something is still open."""
        self._require_answers()
        if not (self.to_add or self.into):
            raise Unreadable("No game is ticked. Tick those to import.")
        host().count_new_table()
        today, form = self.form.today.day, self.form
        books = {index: self._book(each) for index, each in self.to_add.items()}

        def choose(index: int, known: KnownGame) -> Choice | None:
            """A choice counts only if the group's game is still as it was shown."""
            return self.games[index].choice if known == self.games[index].known else None

        # A second try with other ticks may add more to a group, but must not make another group.
        content = repr(self._sent.to_dict(flat=False)) if self.into else form.checksum.data
        plan = SheetImport(self._dated, self._renames, books.get, choose, today)
        once = key_secret(form.once.data or "", content or "")
        return plan.into(services(), self.into or name_group(form.name.data), once)

    def _book(self, each: GamePreview) -> Book:
        replaced = each.known.match.member if each.known and each.choice is Choice.REPLACE else None
        day = each.form.day.day or (replaced.day if replaced else self.form.today.day)
        return book_of(each.game, self.settings.rules, day, self._renames)

    def _require_answers(self) -> None:
        if self.problem:
            raise Unreadable(self.problem)
        if not self._is_as_shown:
            raise Ambiguous("That changes what would be imported. Look it over, and import again.")
        if unsure := [number for number, each in enumerate(self.games, 1) if not each.choice]:
            raise Ambiguous(
                f"The group may have game {unsure[0]} already. Say which to keep, below."
            )
        left = sum(bool(hand.flaw) for hand in self.to_correct)
        if left and not self.form.written.data:
            raise Impossible(
                f"{counted(left, 'hand')} cannot have happened. Correct, or keep as written.",
                code="impossible-scores",
            )

    def _game(self, index: int, known: KnownGame | None) -> GamePreview:
        game, day, rules = self.parsed.games[index], self._dated.days[index], self.settings.rules
        hands, to_correct = list(game.hands), []
        is_outdated = known and known.status is Status.CHANGED
        earlier = (
            earlier_corrections(self.into.group, game, known.match)
            if self.into and known and is_outdated
            else {}
        )
        for number, hand in enumerate(game.hands):
            if flaw_of(hand, rules):
                seats = enumerate(
                    zip(names_of(game), earlier.get(number, hand.points), strict=True)
                )
                fields = {str(seat): (name, str(points)) for seat, (name, points) in seats}
                points_form = text_form(
                    self._sent, f"correct-{_checksum(game.names, hand)}", fields
                )
                hands[number] = hand = _corrected(hand, points_form)
                to_correct.append(HandToCorrect(hand, flaw_of(hand, rules), points_form))
        # A tick, a date or a choice stays with its game for as long as that game is read alike.
        theirs = known and (
            known.match.member.number,
            known.match.member.scorecard.points_text,
            known.status,
        )
        prefix = f"game-{_checksum(game.names, game.hands[0].place, len(hands), day, theirs)}"
        form = SheetGameForm(
            self._sent if f"{prefix}-day" in self._sent else None,
            prefix=prefix,
            day=day.isoformat() if day else "",
            choice=known and known.usual_choice,
        )
        choice = (
            self._choice(form, known) if known else Choice.ADD if form.wanted.data else Choice.SKIP
        )
        return GamePreview(game._replace(hands=hands), form, to_correct, known, choice)

    def _choice(self, form: SheetGameForm, known: KnownGame) -> Choice | None:
        """The choice about a game that the group has. This also words the choice's field."""
        if self.into and known.status is not Status.SAME:
            member, seats, *_ = known.match
            rows = [*(seat for seat in seats if seat is not None), *range(len(member.people))]
            names, card = self.into.group.names, member.scorecard
            totals = (
                f"{names[member.people[r]]} {card.rows[r].total}" for r in dict.fromkeys(rows)
            )
            form.choice.label.text = _DIFFERENCES[known.status]
            form.choice.description = (
                f"The group has {listed(totals)}, after {counted(card.hands, 'hand')} on"
                f" {day_words(member.day)}."
            )
        return next((choice for choice in Choice if choice == form.choice.data), known.usual_choice)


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
