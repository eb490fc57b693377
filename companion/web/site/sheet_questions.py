"""The questions that a sheet can raise. They are asked one at a time, before its preview."""

from dataclasses import replace

from companion.reports.wording import day_words
from companion.scoring.basics.names import spelling_key
from companion.scoring.basics.words import cited, counted, listed
from companion.service.imports import DatedGames
from companion.sheets.games.books import names_of, totals_of
from companion.sheets.games.evidence import guess_rules
from companion.sheets.games.parsed import NumberKind, OddName, ParsedSheet, ReadSettings
from companion.sheets.games.reader import read_sheet
from companion.sheets.grid.cells import read_cell
from companion.sheets.grid.dates import DAY_FIRST, MONTH_FIRST
from companion.sheets.grid.tabs import Tab
from companion.web.core.remembered import my_groups
from companion.web.forms.base import FormData
from companion.web.site.sheet_form import NEW_GROUP, NUMBER_KINDS, SheetForm, pack_tabs, unpack_tabs
from companion.web.taps.questions import BACK, Answer, Question


class SheetQuestion(Question):
    """A question whose answer is the value of the sheet's field of the same name."""

    @property
    def field(self) -> str:
        return self.name

    def sent_as(self, answer: Answer) -> str:
        return answer.value


def read_asking(fields: FormData) -> tuple[ReadSettings, ParsedSheet]:
    """Read the sheet in a form's fields, and add to the fields whatever has been worked out.

    Raises a SheetQuestion for the first thing that is still in doubt, or the reader's Refusal.
    """
    tabs = unpack_tabs(fields.get("sheet", ""))
    settings = SheetForm(fields).settings(tabs)
    parsed = read_sheet(tabs, settings)
    if odd := next((game.odd_name for game in parsed.games if game.odd_name), None):
        _ask_about_name(odd, fields.pop("same", ""))
        fields["sheet"] = pack_tabs(_with_usual_name(tabs, odd))
        return read_asking(fields)
    if parsed.is_tied:
        raise _about_numbers(tabs, settings)
    if "checksum" not in fields and (rules := guess_rules(parsed.hands, {})) != settings.rules:
        for name, value in rules.items():
            fields[f"option-{name}"] = value
        parsed = read_sheet(tabs, settings := replace(settings, rules={**settings.rules, **rules}))
    fields["numbers"] = parsed.numbers
    if (date := parsed.date_in_doubt(fields.get("dates"))) and date.day_first and date.month_first:
        answers = [
            Answer(DAY_FIRST, day_words(date.day_first), "Every date has the day first"),
            Answer(MONTH_FIRST, day_words(date.month_first), "Every date has the month first"),
        ]
        raise SheetQuestion("dates", f"Which day is {cited(date.text)}?", answers)
    if not fields.get("group"):
        _ask_about_group(DatedGames(parsed.games, parsed.days(fields.get("dates"))))
        fields["group"] = NEW_GROUP
    return settings, parsed


def _ask_about_name(odd: OddName, given: str) -> None:
    same = Answer(f"{odd.tab} {odd.rows[0]} {odd.typed}", f"Yes, count it for {odd.usual}")
    if given != same.value:
        text = f"Is {cited(odd.typed)}, in {odd.place}, the same person as {odd.usual}?"
        notes = [f"{odd.usual} has the game's other hands. A game has the same players throughout."]
        other = Answer(BACK, "No", "Correct the sheet, and bring it in again")
        raise SheetQuestion("same", text, [same, other], notes)


def _with_usual_name(tabs: list[Tab], odd: OddName) -> list[Tab]:
    for row in (tabs[odd.tab].rows[number - 1] for number in odd.rows):
        row[:] = [odd.usual if _is_name(text, odd.typed) else text for text in row]
    return tabs


def _is_name(text: str, name: str) -> bool:
    return spelling_key(read_cell(text).text) == spelling_key(name)


def _about_numbers(tabs: list[Tab], settings: ReadSettings) -> SheetQuestion:
    answers = []
    for kind, label in NUMBER_KINDS.items():
        game = read_sheet(tabs, replace(settings, numbers=NumberKind(kind))).games[0]
        scores = listed(map("{} {}".format, names_of(game), totals_of(game)))
        answers.append(Answer(kind, label, f"The first game comes to {scores}"))
    return SheetQuestion(
        "numbers", "Are the numbers each hand's points, or running totals?", answers
    )


def _ask_about_group(sheet: DatedGames) -> None:
    """Ask, unless this browser has no group. Any that has some of the games comes first."""
    groups = [opened for opened in my_groups.open_all() if opened.can_write]
    answers = []
    for has, opened in sorted(((len(sheet.matches(g)), g) for g in groups), key=lambda p: -p[0]):
        detail = f"It seems to have {has:,} of these already. No game is added twice"
        others = f"It has {counted(len(opened.tables), 'game')}"
        answers.append(Answer(opened.key, opened.group.name, detail if has else others))
    if answers:
        text = f"Which group is this sheet of {counted(len(sheet.games), 'game')} for?"
        raise SheetQuestion("group", text, [*answers, Answer(NEW_GROUP, "A new group")])
