"""The path of every tap: read the form, decide, write, and reply with the outcome."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Generic

from flask import Response, g, request

from companion.scoring.basics.errors import Refusal, Unreadable
from companion.service.errors import RequestConflict, TooManyConflicts
from companion.service.logs import ChangeT, Logs, Request, WriteResult
from companion.service.opened import OpenedT
from companion.storage.errors import StorageError
from companion.web.core.headers import TapStatus
from companion.web.forms.fields import OUT_OF_DATE
from companion.web.taps.outcomes import TapOutcome
from companion.web.taps.questions import Question
from companion.web.taps.replies import Then, reply
from companion.web.taps.tap import Tap, TapFields, TapForm, read_tap

View = Callable[..., Response]

_SENT_BEFORE = "This was saved before you changed it. Look under History."


@dataclass(frozen=True)
class TapHandler(Generic[OpenedT, ChangeT]):
    """Handles taps. There is one handler for tables and one for groups, which differ in these."""

    logs: Callable[[], Logs[OpenedT, ChangeT]]
    submitted_form: Callable[[OpenedT, Sequence[Any], str], TapForm | None]
    """Makes the request's form, given the screen's form classes and the name in `do`."""
    decide: Callable[[OpenedT, Tap], ChangeT | TapOutcome]
    """Gives the change to store, or the outcome if another phone's tap is in the way."""
    draw: Callable[..., str]
    undone_words: str
    """What to tell a scorer who takes back a tap that had been recorded already."""

    def takes_taps(self, *forms: type[TapForm], then: Then = None) -> Callable[[View], View]:
        """Decorate a screen's view so that a POST records a tap from one of these forms.

        Once the tap is recorded the phone goes to `then`, or else the view redraws the screen.
        """

        def decorate(view: View) -> View:
            @wraps(view)
            def get_or_post(**arguments: Any) -> Response:
                if request.method != "POST":
                    return view(**arguments)
                g.opened.require_scorer()
                return reply(self._handle(forms), partial(view, **arguments), self.draw, then)

            return get_or_post

        return decorate

    def _handle(self, forms: Sequence[type[TapForm]]) -> TapOutcome:
        fields = TapFields(request.form)
        if fields.back.data:
            return TapOutcome(TapStatus.DROPPED)
        try:
            fields.check()
            if fields.discard.data:
                g.opened, was_undone = self.logs().withdraw(g.opened, fields.tap.data)
                return TapOutcome(TapStatus.DROPPED, self.undone_words if was_undone else "")
            sent = fields.write_request()
            outcome = self._record(fields, forms, sent)
            # Whatever stopped the tap, it may be in the log already. Looking first slows every tap.
            is_stopped = outcome.status is not TapStatus.RECORDED
            earlier = self.logs().find_written(g.opened, sent) if is_stopped else None
            return _recorded(earlier) if earlier else outcome
        except Refusal as refusal:
            return _refused(refusal)
        except RequestConflict as conflict:
            return TapOutcome(
                TapStatus.HELD, str(conflict) if fields.discard.data else _SENT_BEFORE
            )
        except StorageError as error:
            return TapOutcome(TapStatus.FAILED, str(error))

    def _record(
        self, fields: TapFields, forms: Sequence[type[TapForm]], sent: Request
    ) -> TapOutcome:
        """Read the tap, decide and write. If another phone writes first, decide again."""
        logs = self.logs()
        try:
            if (form := self.submitted_form(g.opened, forms, fields.do.data)) is None:
                raise Unreadable(OUT_OF_DATE)
            tap = read_tap(fields, form)
            for opened in logs.attempts(g.opened):
                g.opened, decision = opened, self.decide(opened, tap)
                if isinstance(decision, TapOutcome):
                    return decision
                if written := logs.write(opened, decision, sent) or logs.find_written(opened, sent):
                    return _recorded(written)
            raise TooManyConflicts
        except Question as question:
            return TapOutcome(TapStatus.ASKED, question=question)
        except Refusal as refusal:
            return _refused(refusal)
        except StorageError as error:
            return TapOutcome(TapStatus.FAILED, str(error))


def _recorded(written: WriteResult[Any]) -> TapOutcome:
    g.opened = written.opened
    return TapOutcome(TapStatus.RECORDED, version=written.version)


def _refused(refusal: Refusal) -> TapOutcome:
    words = f"Line {refusal.line}: {refusal}" if refusal.line else str(refusal)
    return TapOutcome(TapStatus.REFUSED, words, refusal=refusal)
