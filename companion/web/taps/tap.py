"""What every tap carries besides its content, whether it is on a table or on a group."""

from flask import request, session
from wtforms import BooleanField

from companion.scoring.basics.errors import Unreadable
from companion.scoring.log.arrival import Reached
from companion.service.requests import Request
from companion.web.forms.base import AppForm
from companion.web.forms.fields import OUT_OF_DATE, TextField, WholeNumber
from companion.web.taps.questions import Question

_NOT_CONTENT = ("csrf_token", "tap", "version", "seen", "own", "playing", "anyway")


class Duplicate(Exception):
    """Someone else has recorded the same. The message says what."""

    def __init__(self, what: str, version: int) -> None:
        super().__init__(f"Already in, from another phone: {what}.")
        self.version = version


class Held(Exception):
    """A tap clashes with what someone else did. The message says why."""

    def __init__(self, why: str, anyway: str = "", version: int | None = None) -> None:
        super().__init__(why)
        self.anyway, self.version = anyway, version
        """What recording it all the same would do, if that is possible, and at which version."""


class Envelope(AppForm):
    """One tap, from any of a screen's forms."""

    do = TextField()
    tap = TextField()
    version = WholeNumber("", range(2**31), OUT_OF_DATE)
    """The version at which the form was drawn."""
    drawn = WholeNumber("", range(2**31), OUT_OF_DATE, optional=True)
    """The version whose values it began with, if it has since come back unrecorded."""
    seen = WholeNumber("", range(2**31), OUT_OF_DATE, optional=True)
    """The version that its owner knew on beginning the tap, if that is another."""
    own = TextField()
    """What became of the phone's taps since then: a version each, or `h3` for `Reached(3)`."""
    playing = WholeNumber("", range(2**31), OUT_OF_DATE, optional=True)
    """The hand that the phone showed to be in play, if it showed one."""
    anyway = WholeNumber("", range(2**31), OUT_OF_DATE, optional=True)
    """The version at which it was held, if its owner wants it taken as things then were."""
    discard = BooleanField(false_values=[None])
    """Set to make sure that the tap with this id does not stand."""
    back = BooleanField(false_values=[None])
    """Set to see the form again, from a question."""

    def __init__(self) -> None:
        super().__init__(request.form)

    @property
    def request(self) -> Request:
        """What makes the tap happen once."""
        content = repr([p for p in request.form.items(multi=True) if p[0] not in _NOT_CONTENT])
        # With no script to make an id, the same form sent twice from one browser is one tap.
        tap_id = self.tap.text or repr((session.get("csrf_token"), self.version.number, content))
        return Request(tap_id, None, content)

    @property
    def known(self) -> tuple[int, list[int | Reached]]:
        """The version that the tap's owner had seen, and what their own taps have done since."""
        own: list[int | Reached] = []
        for word in self.own.text.split():
            if not (number := word.removeprefix("h")).isdecimal() or len(number) > 9:
                raise Unreadable(OUT_OF_DATE)
            own.append(int(number) if number == word else Reached(int(number)))
        return self.seen.data or self.version.number, own

    def record(self) -> int:
        """Store the tap, and give its version. Raises Duplicate, Held, a Question or a Refusal."""
        raise NotImplementedError

    def withdraw(self) -> str:
        """See that the tap does not stand. Gives words for its owner if it had stood."""
        raise NotImplementedError

    def reopen(self) -> None:
        """Bring this request's table or group up to date."""
        raise NotImplementedError

    def ask(self, question: Question, url: str) -> str:
        """Draw the screen that asks a question."""
        raise NotImplementedError
