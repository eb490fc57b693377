"""What the templates of a table or a group know of the request that they answer."""

from dataclasses import dataclass, field

from flask import g
from werkzeug.datastructures import ImmutableMultiDict, MultiDict

from companion.scoring.basics.errors import Refusal

_NOTHING: MultiDict[str, str] = ImmutableMultiDict()


@dataclass
class Page:
    """The screen being drawn, and any tap that it must show again."""

    title: str = ""
    subject: str = ""
    """What the table or the group is called."""
    home: str = ""
    """The endpoint of its first screen, under whose address a phone keeps its unsent taps."""
    url: str = ""
    """Where the screen's forms are sent, and where its next version is asked for."""
    version: int = 0
    csrf: str | None = None
    """Only a whole page needs the token in its forms. Scripts send it themselves."""
    form: MultiDict[str, str] = field(default_factory=MultiDict)
    """The submitted form, if it was not recorded."""
    problem: str | None = None
    """Why the form was not recorded."""
    refusal: Refusal | None = None
    """The refusal behind that problem, if the rules made one."""

    def sent(self, form_id: str) -> MultiDict[str, str]:
        """The unrecorded values, if they came from the form with this id."""
        return self.form if self.form.get("from") == form_id else _NOTHING

    def take_problem(self, form_id: str | None = None) -> str | None:
        """The problem, once: beside the form that caused it, or else wherever is asked last."""
        if form_id and not self.sent(form_id):
            return None
        problem, self.problem = self.problem, None
        return problem


def page() -> Page:
    """The page of this request."""
    if "page" not in g:
        g.page = Page()
    current: Page = g.page
    return current
