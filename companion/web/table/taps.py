"""A tap on a table: from a submitted form to at most one action."""

from collections.abc import Iterable
from contextlib import suppress

from flask import Response, g, request
from werkzeug.exceptions import HTTPException

from companion.reports.history import describe
from companion.scoring.basics.errors import Impossible, Refusal, Unreadable
from companion.scoring.log.actions import Action, Enter
from companion.scoring.log.arrival import AlreadyIn, Arrival, Overtaken
from companion.scoring.log.fold import Log
from companion.web.core.app_state import app_state
from companion.web.forms.base import TapForm
from companion.web.forms.fields import OUT_OF_DATE
from companion.web.games import screens_of
from companion.web.table.current import link, reopen
from companion.web.table.render import draw
from companion.web.table.review import review
from companion.web.table.text_form import TextForm
from companion.web.taps.questions import Question
from companion.web.taps.replies import Redraw, answer_tap
from companion.web.taps.tap import Duplicate, Envelope, Held

_UNDONE = "That had arrived, so it is undone. If the table needs it, Redo puts it back."


def take_tap(forms: Iterable[type[TapForm]], redraw: Redraw, then: str | None = None) -> Response:
    """Record the tap from one of a screen's forms, or say why not.

    `redraw` is the screen's own view. Once the tap is in, the phone goes to `then`, or stays.
    """
    link().require_scorer()
    return answer_tap(_TableTap(forms), redraw, then)


class _TableTap(Envelope):
    def __init__(self, forms: Iterable[type[TapForm]]) -> None:
        super().__init__()
        self._forms = tuple(forms)

    def record(self) -> int:
        try:
            g.link, version = app_state().service.act(link(), self.request, self._decide)
        except AlreadyIn as twin:
            raise Duplicate(describe(twin.log.last_event), twin.log.version) from None
        except Overtaken as overtaken:
            reopen()
            why, anyway = _what_is_in_the_way(overtaken), self._if_recorded_anyway()
            raise Held(why, anyway, link().log.version) from None
        return version

    def withdraw(self) -> str:
        g.link, version = app_state().service.withdraw(link(), self.tap.text)
        return _UNDONE if link().log.at(version).last_event.subject else ""

    def reopen(self) -> None:
        reopen()

    def ask(self, question: Question, url: str) -> str:
        return draw(question.template, "A question", url, **question.context)

    def _decide(self, log: Log) -> Action:
        """The action to store, unless others have got in first or the table has to be asked."""
        arrival = self._arrival(log)
        since_seen = Arrival(log, self.anyway.data) if self.anyway.data else arrival
        since_seen.judge(lambda then: self._meaning(then, arrival))
        action = self._read(log, arrival)
        return review(log, action) if isinstance(action, Enter) else action

    def _arrival(self, log: Log) -> Arrival:
        return Arrival(log, *self.known, self.playing.data)

    def _meaning(self, log: Log, arrival: Arrival) -> Action | None:
        """What the tap would do at this table, if it could be done with no more questions."""
        with suppress(Refusal, Question):
            return self._read(log, arrival)
        return None

    def _if_recorded_anyway(self) -> str:
        log = link().log
        try:
            return describe(log.apply(self._read(log, self._arrival(log))).last_event)
        except Question:
            return "shown to you first"
        except Refusal:
            return ""

    def _read(self, log: Log, arrival: Arrival) -> Action:
        known: list[type[TapForm]] = [TextForm, *screens_of(log.game).forms, *self._forms]
        form_class = {form.do: form for form in known}.get(self.do.text)
        if form_class is None:
            raise Unreadable(OUT_OF_DATE)
        try:
            form = form_class(log, request.form)
            form.drawn_at, form.arrival = self.drawn.data or self.version.number, arrival
            form.check()
            return form.decide()
        except HTTPException as gone:  # The address names a hand or a card that is not there.
            raise Impossible(
                "What this was about is no longer in the book. Look at the score sheet.",
                code="no-hand",
            ) from gone


def _what_is_in_the_way(overtaken: Overtaken) -> str:
    if overtaken.hand:
        now = link().log.table.current_number
        return f"That was for hand {overtaken.hand}, and this is hand {now}."
    if not (events := overtaken.events):
        return "The table is not as this phone last saw it."
    latest = ". ".join(describe(event) for event in events[-2:])
    return f"Another phone got in first: {'… ' * (len(events) > 2)}{latest}."
