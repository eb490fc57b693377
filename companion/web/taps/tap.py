"""Reading a submitted form, once, into a `Tap`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from flask import request, session
from wtforms import BooleanField

from companion.scoring.basics.errors import Unreadable
from companion.scoring.log.conflicts import DiscardedTap
from companion.service.logs import Request
from companion.web.core.app_state import host
from companion.web.core.page import page
from companion.web.core.remembered import own_versions
from companion.web.forms.base import AppForm, FormData
from companion.web.forms.fields import (
    OUT_OF_DATE,
    HiddenNumber,
    PickedPlayer,
    PlayerField,
    TextField,
)
from companion.web.taps.questions import ANSWER_FIELD

_NOT_CONTENT = (
    "csrf_token",
    "tap",
    "version",
    "seen",
    "own",
    "playing",
    "waited",
    "then",
    "asked",
    "pending",
)


class TapForm(AppForm):
    """One control on a screen: its fields, and the function that decides what a tap on it does.

    A subclass declares its fields and a static `decide(context, **values)`, which is called with
    the result of `values()`. `decide` never looks at the request, and may be called several
    times, for different versions of the table. It may raise a Refusal, or ask a Question.
    """

    do: ClassVar[str]
    """The form's name, which its taps send as `do`. It must not change, as phones store taps."""
    says: ClassVar[str] = ""
    """What the phone calls a tap on this form while the tap is waiting to be sent."""

    def __init__(self, sent: FormData | None, id: str, defaults: Mapping[str, Any]) -> None:
        """A form that is only drawn has no `sent`. It shows its defaults, or a refused tap."""
        self.id = id or self.do
        self.sent = page().sent(self.id) if sent is None else sent
        super().__init__(self.sent, defaults)

    def values(self) -> dict[str, Any]:
        """The keyword arguments for `decide`. By default they are the validated fields' data."""
        return self.data

    @staticmethod
    def decide(*args: Any, **values: Any) -> Any:
        """What to store."""
        raise NotImplementedError

    def picked_players(self) -> list[PickedPlayer]:
        """The players in the validated form's PlayerFields."""
        return [f.picked for f in self if isinstance(f, PlayerField) and f.data is not None]


@dataclass(frozen=True)
class Tap:
    """A submitted form as plain values. `TapFields` explains those that it shares."""

    form: type[TapForm]
    values: Mapping[str, Any]
    players: Sequence[PickedPlayer]
    answers: Mapping[str, str]
    asked: bool
    pending: bool
    drawn: int
    seen: int
    own: Sequence[int | DiscardedTap]
    playing: int | None
    then: Sequence[int]
    made_here: Collection[int] | None
    """The versions that this phone's latest taps made. None if there are no other phones."""


class TapFields(AppForm):
    """The hidden fields that every tap has, whichever form it came from."""

    do = TextField()
    tap = TextField()
    """The tap's id, which a script makes up."""
    version = HiddenNumber()
    """The version at which the form was drawn."""
    drawn = HiddenNumber(optional=True)
    """The version at which the form was first drawn, if it has since been refused and redrawn."""
    seen = HiddenNumber(optional=True)
    """The last version that the scorer had seen on beginning the tap, if that is not `version`."""
    own = TextField()
    """The phone's taps since `seen`: the version of each, or `h3` for `DiscardedTap(3)`."""
    playing = HiddenNumber(optional=True)
    """The number of the hand that the phone showed, if it showed a hand."""
    then = TextField()
    """The numbers of the hands whose results the phone will send after this tap."""
    waited = BooleanField(false_values=[None])
    """Present if the tap's form is no longer there to show a refusal, so the phone must ask."""
    asked = BooleanField(false_values=[None])
    """Present if the phone has shown a question about the tap, so it needs an answer to count."""
    pending = BooleanField(false_values=[None])
    """Present if a question about the tap has no answer yet, so earlier answers cannot save it."""
    discard = BooleanField(false_values=[None])
    """Present if the scorer has taken back the tap with this id."""
    back = BooleanField(false_values=[None])
    """Present if the scorer has gone back from a question to the form."""

    @property
    def answers(self) -> dict[str, str]:
        """The answers to any questions about the tap, by their fields."""
        return {k: value for k, value in request.form.items() if k.startswith(ANSWER_FIELD)}

    @property
    def hands_to_come(self) -> list[int]:
        """The numbers in `then`."""
        return [int(word) for word in self.then.data.split() if word.isdecimal() and len(word) < 9]

    def write_request(self) -> Request:
        """The id and the content by which the tap is recognised if it is sent again."""
        content = repr([p for p in request.form.items(multi=True) if p[0] not in _NOT_CONTENT])
        # Without a script there is no id. A form that one browser sends twice is then one tap.
        tap_id = self.tap.data or repr((session.get("csrf_token"), self.version.data, content))
        return Request(tap_id, None, content)


def read_tap(fields: TapFields, form: TapForm) -> Tap:
    """Validate the submitted form, and gather all that is needed to decide on it."""
    form.check()
    version = fields.version.data or 0
    return Tap(
        form=type(form),
        values=form.values(),
        players=form.picked_players(),
        answers=fields.answers,
        asked=fields.asked.data,
        pending=fields.pending.data,
        drawn=fields.drawn.data or version,
        seen=fields.seen.data or version,
        own=[_own_tap(word) for word in fields.own.data.split()],
        playing=fields.playing.data,
        then=fields.hands_to_come,
        made_here=own_versions() if host().has_other_phones else None,
    )


def _own_tap(word: str) -> int | DiscardedTap:
    if not (number := word.removeprefix("h")).isdecimal() or len(number) > 9:
        raise Unreadable(OUT_OF_DATE)
    return int(number) if number == word else DiscardedTap(int(number))
