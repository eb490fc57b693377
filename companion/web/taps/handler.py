"""The path of every tap: read the form, decide, write, and reply with the outcome."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, Generic

from flask import Response, g, request

from companion.scoring.basics.errors import Refusal, Unreadable
from companion.service.errors import RequestConflict, TooManyConflicts
from companion.service.logs import ChangeT, Logs, Written
from companion.service.opened import OpenedT
from companion.storage.errors import StorageError
from companion.web.forms.fields import OUT_OF_DATE
from companion.web.taps.outcomes import (
    Asked,
    Dropped,
    Held,
    NotStored,
    Recorded,
    Refused,
    TapOutcome,
)
from companion.web.taps.questions import Question
from companion.web.taps.replies import Then, reply
from companion.web.taps.tap import Tap, TapFields, TapForm, read_tap

View = Callable[..., Response]

_SENT_BEFORE = "An earlier form of this has been recorded. Look at the history."


class TapHandler(ABC, Generic[OpenedT, ChangeT]):
    """Handles the taps on one screen. There is a subclass for tables, and one for groups."""

    def __init__(self, then: Then) -> None:
        self._then = then

    def decorate(self, view: View) -> View:
        """Make a screen's view take taps by POST. The view is then used to redraw the screen."""

        @wraps(view)
        def get_or_post(**arguments: Any) -> Response:
            if request.method != "POST":
                return view(**arguments)
            g.opened.require_scorer()
            return reply(
                self._outcome(), partial(view, **arguments), self.draw_question, self._then
            )

        return get_or_post

    def _outcome(self) -> TapOutcome:
        """Carry the request out. This is the only place where exceptions become outcomes."""
        fields = TapFields(request.form)
        if fields.back.data:
            return Dropped(shows_form=True)
        try:
            fields.check()
            if fields.discard.data:
                withdrawn = self.logs().withdraw(g.opened, fields.tap.text)
                g.opened = withdrawn.opened
                return Dropped(self.describe_withdrawal(withdrawn))
            if (form := self.submitted_form(g.opened, fields.do.text)) is None:
                raise Unreadable(OUT_OF_DATE)
            return self._record(read_tap(fields, form))
        except Question as question:
            return Asked(question)
        except Refusal as refusal:
            return Refused(refusal)
        except RequestConflict as conflict:
            return Held(str(conflict) if fields.discard.data else _SENT_BEFORE)
        except StorageError as error:
            return NotStored(str(error))

    def _record(self, tap: Tap) -> TapOutcome:
        """Decide and write. If another phone writes in between, decide again on its version."""
        logs = self.logs()
        for opened in logs.attempts(g.opened):
            g.opened, written = opened, logs.find_written(opened, tap.request)
            if not written:
                decision = self.decide(opened, tap)
                if isinstance(decision, TapOutcome):
                    return decision
                written = logs.write(opened, decision, tap.request)
            if written:
                g.opened = written.opened
                return Recorded(written.version)
        raise TooManyConflicts

    @abstractmethod
    def logs(self) -> Logs[OpenedT, ChangeT]:
        """The service to write through."""

    @abstractmethod
    def submitted_form(self, opened: OpenedT, do: str) -> TapForm | None:
        """The request's form, or None if the screen has no form with the name `do`."""

    @abstractmethod
    def decide(self, opened: OpenedT, tap: Tap) -> ChangeT | TapOutcome:
        """The change to store, or the outcome if another phone's tap is in the way."""

    @abstractmethod
    def describe_withdrawal(self, withdrawn: Written[OpenedT]) -> str:
        """What to tell a scorer who took back a tap. Empty unless something had to be undone."""

    @abstractmethod
    def draw_question(self, question: Question, url: str) -> str:
        """Draw the screen that asks a question. Its answers are posted to `url`."""
