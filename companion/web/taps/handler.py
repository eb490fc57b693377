"""The path of every tap: read the form, decide, write, and reply with the outcome."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Generic

from flask import Response, g, request

from companion.scoring.basics.errors import Refusal, Unreadable
from companion.service.errors import RequestConflict, TooManyConflicts
from companion.service.logs import ChangeT, Logs, WriteResult
from companion.service.opened import OpenedT
from companion.storage.errors import StorageError
from companion.web.core.headers import TapStatus
from companion.web.core.remembered import remember_own_version
from companion.web.forms.fields import OUT_OF_DATE
from companion.web.taps.outcomes import TapOutcome
from companion.web.taps.questions import BACK, DROP, Answer, Answers, Dropped, Question
from companion.web.taps.replies import Then, reply
from companion.web.taps.tap import Tap, TapFields, TapForm, read_tap

View = Callable[..., Response]

_SENT_BEFORE = "This was saved before you changed it. Look under History."
_AFTER_REFUSAL = (
    Answer(BACK, "Go back", "To enter it differently"),
    Answer(DROP, "Delete it", "It does not count"),
)


@dataclass(frozen=True)
class TapHandler(Generic[OpenedT, ChangeT]):
    """Handles taps. There is one handler for tables and one for groups, which differ in these."""

    logs: Callable[[], Logs[OpenedT, ChangeT]]
    submitted_form: Callable[[OpenedT, Sequence[Any], str], TapForm | None]
    """Makes the request's form, given the screen's form classes and the name in `do`."""
    decide: Callable[[OpenedT, Tap], ChangeT | TapOutcome]
    """Gives the change to store, or the outcome if another phone has stored it already."""
    take_back_late: Callable[[TapFields, OpenedT, int], ChangeT]
    """Gives the change that takes back the tap at some version, once undo no longer reaches it."""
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
        if fields.discard.data:
            return _outcome_of(partial(self._withdraw, fields), fields)
        outcome = _outcome_of(partial(self._record, fields, forms), fields)
        if outcome.status is TapStatus.RECORDED:
            return outcome
        # Whatever stopped the tap, it may be in the log already. Looking first slows every tap.
        return _outcome_of(partial(self._if_written, fields, outcome), fields)

    def _withdraw(self, fields: TapFields) -> TapOutcome:
        fields.check()
        late = partial(self.take_back_late, fields)
        g.opened, was_undone = self.logs().withdraw(g.opened, fields.tap.data, late)
        raise Dropped(self.undone_words if was_undone else "")

    def _record(self, fields: TapFields, forms: Sequence[type[TapForm]]) -> TapOutcome:
        """Read the tap, decide and write. If another phone writes first, decide again."""
        fields.check()
        if (form := self.submitted_form(g.opened, forms, fields.do.data)) is None:
            raise Unreadable(OUT_OF_DATE)
        logs, tap, sent = self.logs(), read_tap(fields, form), fields.write_request()
        for opened in logs.attempts(g.opened):
            g.opened, decision = opened, self.decide(opened, tap)
            if isinstance(decision, TapOutcome):
                return decision
            if written := logs.write(opened, decision, sent) or logs.find_written(opened, sent):
                return _recorded(written)
        raise TooManyConflicts

    def _if_written(self, fields: TapFields, otherwise: TapOutcome) -> TapOutcome:
        earlier = self.logs().find_written(g.opened, fields.write_request())
        return _recorded(earlier) if earlier else otherwise


def _outcome_of(step: Callable[[], TapOutcome], fields: TapFields) -> TapOutcome:
    """Run one step of the path, and turn whatever stops it into an outcome."""
    saved_at = None
    try:
        return step()
    except Question as asked:
        return TapOutcome(TapStatus.ASKED, "", g.opened.head.version, asked)
    except Dropped as dropped:
        return TapOutcome(TapStatus.DROPPED, dropped.words, dropped.version, dropped)
    except Refusal as refusal:
        words = f"Line {refusal.line}: {refusal}" if refusal.line else str(refusal)
        if not fields.waited.data:
            return TapOutcome(TapStatus.REFUSED, words, cause=refusal)
        question = Question("refused", "This could not be saved.", _AFTER_REFUSAL, [words])
    except RequestConflict as conflict:
        saved_at = conflict.version
        question = Question("sent-before", _SENT_BEFORE, [Answer(DROP, "Leave it as it was saved")])
    except StorageError as error:
        return TapOutcome(TapStatus.FAILED, str(error))
    return _outcome_of(partial(_ask_to_drop, question, fields, saved_at), fields)


def _ask_to_drop(question: Question, fields: TapFields, saved_at: int | None) -> TapOutcome:
    """Ask a question whose answers store nothing. What is at version `saved_at` stays."""
    with suppress(Dropped):
        Answers(fields.answers).ask(question)
    raise Dropped(version=saved_at)


def _recorded(written: WriteResult[Any]) -> TapOutcome:
    g.opened = written.opened
    remember_own_version(written.version)
    return TapOutcome(TapStatus.RECORDED, version=written.version)
