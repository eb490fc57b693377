"""What the templates of a table or a group need to know about the current request."""

from dataclasses import dataclass, field

from flask import g
from werkzeug.datastructures import ImmutableMultiDict, MultiDict

from companion.scoring.basics.errors import Refusal

_NOTHING: MultiDict[str, str] = ImmutableMultiDict()


@dataclass
class Page:
    """The screen that is being drawn, and the submitted form if that has to be shown again."""

    title: str = ""
    subject: str = ""
    """The title of the table, or the name of the group."""
    home: str = ""
    """The address of the table's or group's first screen. Phones file unsent taps under it."""
    is_group: bool = False
    """Whether the screen is a group's, whose page loads one more stylesheet."""
    url: str = ""
    """The screen's address. Its forms post there, and its next version is fetched from there."""
    version: int = 0
    group_version: int = 0
    """The version of a table's group, if the screen shows its debts and so must follow it."""
    csrf: str | None = None
    """The CSRF token. Only a whole page has it in its forms, since scripts send it themselves."""
    form: MultiDict[str, str] = field(default_factory=MultiDict)
    """The submitted form, if it was not recorded."""
    problem: str | None = None
    """Why the form was not recorded."""
    refusal: Refusal | None = None
    """The refusal behind the problem, if the rules refused the form."""

    def sent(self, form_id: str) -> MultiDict[str, str]:
        """The values that were not recorded, if they came from the form with this id."""
        return self.form if self.form.get("from") == form_id else _NOTHING

    def take_problem(self, form_id: str | None = None) -> str | None:
        """Return the problem and clear it, so that it is shown once.

        With a form's id, do so only if that form caused the problem.
        """
        if form_id and not self.sent(form_id):
            return None
        problem, self.problem = self.problem, None
        return problem


def page() -> Page:
    """The page of the current request."""
    if "page" not in g:
        g.page = Page()
    current: Page = g.page
    return current
