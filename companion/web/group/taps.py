"""Taps on a group: the base class of its forms, and deciding what a tap does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from flask import request
from wtforms import SelectField

from companion.reports.group_history import describe
from companion.reports.wording import dictionary_key
from companion.scoring.basics.errors import Impossible, Unreadable
from companion.scoring.groups.actions import AddTable, GroupEvent, TakeBackAtTable
from companion.scoring.groups.conflicts import find_conflicting_event, is_same_action
from companion.scoring.groups.debts import GroupPayment, debts_of
from companion.scoring.groups.decisions import take_back
from companion.scoring.groups.group import Group
from companion.scoring.groups.roster import Person
from companion.scoring.log.book import Book
from companion.scoring.log.origins import Origins
from companion.service.group_writes import GroupChange, TableEdit, group_after
from companion.service.groups import GroupChanges
from companion.service.opened import OpenedGroup, OpenedTable
from companion.web.core.access import open_table
from companion.web.core.app_state import host, services
from companion.web.forms.base import FormData
from companion.web.forms.fields import HiddenNumber, TextField, labelled
from companion.web.group.current import draw
from companion.web.taps.handler import TapHandler
from companion.web.taps.outcomes import TapOutcome, already_recorded
from companion.web.taps.questions import DROP, Answer, Answers, Comparison, Dropped, Question
from companion.web.taps.tap import Tap, TapFields, TapForm

_UNDONE = "That had been saved, so it is taken back. If it did happen, enter it again."


@dataclass(frozen=True)
class GroupContext:
    """Everything that a group form's `decide` may use, besides the form's own values."""

    group: Group
    group_id: int
    tap: Tap
    open_table: Callable[[str], OpenedTable]
    """Reads a table that is to be added or changed, as it is at each attempt to write."""
    table_key: Callable[[int], str]
    """Gives the scoring key of one of the group's tables, by its number."""
    answers: Answers

    def person(self, name: str) -> Person:
        """The person who had this name when the form was drawn."""
        if not name:
            raise Unreadable("Pick a person.")
        return self.group.person(name, self.tap.drawn)

    def take_back(self, paid: GroupPayment) -> GroupChange:
        """The change that takes back a payment, in whichever log has it."""
        if not (paid.table and paid.original):
            return GroupChange(take_back(self.group, paid.version))
        table = self.open_table(self.table_key(paid.table.number))
        if paid.original not in (origins := Origins(table.log)).payments:
            raise Impossible("That payment has just been changed. Look again.", code="no-payment")
        transfer = self.group.transfer(paid.payment)
        action = TakeBackAtTable(paid.table.number, transfer, paid.is_forgiven)
        return GroupChange(action, edits=[TableEdit(table, origins.strike_out(paid.original))])


class GroupForm(TapForm):
    """A control on a group's screen.

    Its `decide` takes a GroupContext, and returns a GroupAction, a GroupChange or a TapOutcome.
    """

    finds_own_conflicts: ClassVar[bool] = False
    """If set, `decide` deals with what other phones have done, and returns a list of changes."""

    def __init__(self, group: Group, sent: FormData | None = None, id: str = "", **defaults: Any):
        self.group = group
        super().__init__(sent, id, defaults)

    @staticmethod
    def questions(*args: Any, **values: Any) -> list[str]:
        """What the scorer must say yes to first. It takes the same arguments as `decide`."""
        return []


class PersonField(SelectField):
    """One of the group's people. The data is their name, since a person's number can change."""

    def __init__(self, label: str, nobody: str = "Pick…", default: str = "", **options: Any):
        names = {name: name for name in sorted(options["_form"].group.names, key=dictionary_key)}
        choices = labelled({"": nobody} | names if nobody else names)
        super().__init__(label, choices=choices, validate_choice=False, default=default, **options)


class TakeBackForm(GroupForm):
    """Cancels the payment or the merge whose version is `event`, or else a payment at a table."""

    do = "take-back"

    event = HiddenNumber(optional=True)
    at_table = TextField()

    @staticmethod
    def fields_for(paid: GroupPayment) -> dict[str, object]:
        """The fields of the button that takes back a payment."""
        if not (paid.table and paid.original):
            return {"do": "take-back", "event": paid.version}
        payment, is_forgiven, version, *_ = paid.original
        numbers = paid.table.number, version, *payment, int(is_forgiven)
        return {"do": "take-back", "at_table": " ".join(map(str, numbers))}

    @staticmethod
    def decide(context: GroupContext, event: int | None, at_table: str) -> GroupChange | TapOutcome:
        if event is None:
            for paid in debts_of(context.group).payments:
                if TakeBackForm.fields_for(paid).get("at_table") == at_table:
                    return context.take_back(paid)
        elif earlier := context.group.taken_back.get(event):
            return already_recorded(describe(context.group, earlier), earlier.version)
        return GroupChange(take_back(context.group, event or 0))


def _submitted_form(opened: OpenedGroup, forms: Sequence[Any], do: str) -> GroupForm | None:
    return next((form(opened.group, request.form) for form in forms if form.do == do), None)


def _decide_for_request(opened: OpenedGroup, tap: Tap) -> GroupChanges | TapOutcome:
    decision = decide(
        GroupContext(
            opened.group, opened.head.id, tap, open_table, opened.table_key, Answers(tap.answers)
        )
    )
    for change in () if isinstance(decision, TapOutcome) else decision:
        if isinstance(change.table, Book):
            host().count_new_table()
    return decision


def decide(context: GroupContext) -> GroupChanges | TapOutcome:
    """The change to store for a tap, or the outcome if another phone has stored it already."""
    tap = context.tap
    assert issubclass(tap.form, GroupForm)
    decided = tap.form.decide(context, **tap.values)
    if isinstance(decided, TapOutcome):
        return decided
    answers, group = context.answers, context.group
    if tap.form.finds_own_conflicts:
        answers.confirm_if_changed(tap.asked, tap.pending, tap.form.says)
        return list(decided)
    change = decided if isinstance(decided, GroupChange) else GroupChange(decided)
    mine = describe(group, GroupEvent(group.version + 1, 0, change.action))
    own = [version for version in tap.own if isinstance(version, int)]
    theirs = find_conflicting_event(group, change.action, tap.seen, own)
    # Adding a table that was played earlier conflicts with nothing.
    if theirs and not isinstance(change.table, OpenedTable):
        if is_same_action(group, change.action, theirs):
            return already_recorded(describe(group, theirs), theirs.version)
        if changes := _instead_of(context, theirs, mine):  # Decide again, without their payment.
            without = replace(context, group=group_after(group, changes))
            change = GroupChange(tap.form.decide(without, **tap.values))
        changes = [*changes, change]
    else:
        changes = [change]
    # A payment that takes the place of another phone's has just been shown beside it.
    if len(changes) == 1 and (questions := tap.form.questions(context, **tap.values)):
        answers.confirm("doubts", questions, "Save it", mine)
    answers.confirm_if_changed(tap.asked, tap.pending, mine)
    return changes


def _instead_of(context: GroupContext, theirs: GroupEvent, mine: str) -> GroupChanges:
    """Ask whose version stands, and return what must be stored before this phone's."""
    words = describe(context.group, theirs)
    paid = debts_of(context.group).recorded_at(theirs.version)
    buttons = [Answer(DROP, "Keep theirs", "Nothing changes")]
    if len(paid) == 1:
        buttons.append(Answer("mine", "Use mine", "Their payment is taken back"))
    adds_up = paid or isinstance(theirs.action, AddTable)
    buttons.append(Answer("both", "Save mine as well" if adds_up else "Use mine", mine))
    both = Comparison(("Theirs", "Mine"), words=([words], [mine]))
    answer = context.answers.ask(
        Question("clash", "Another phone got in first.", buttons, (), both)
    )
    return [context.take_back(paid[0])] if answer == "mine" else []


def _take_back_late(fields: TapFields, opened: OpenedGroup, version: int) -> GroupChanges:
    raise Dropped("That had been saved already, and it stays. Look under History.", version=version)


_handler = TapHandler(
    lambda: services().groups, _submitted_form, _decide_for_request, _take_back_late, draw, _UNDONE
)
takes_taps = _handler.takes_taps
