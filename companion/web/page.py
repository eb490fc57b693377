"""What a table's templates know of the request that they answer."""

from dataclasses import dataclass, field
from typing import Any

from werkzeug.datastructures import ImmutableMultiDict, MultiDict

_NOTHING: MultiDict[str, str] = ImmutableMultiDict()


@dataclass
class Page:
    url: str
    version: int
    csrf: str | None
    """Only a whole page needs it in its forms. Scripts send it themselves."""
    problem: str | None = None
    form: MultiDict[str, str] = field(default_factory=MultiDict)
    """The submitted form, if it was not recorded and should be shown again."""
    problem_shown: bool = False

    def sent(self, form_id: str) -> MultiDict[str, str]:
        return self.form if self.form.get("from") == form_id else _NOTHING

    def take_problem(self, form_id: str | None = None) -> str | None:
        """The problem, once: beside the form that caused it, or else wherever is asked last."""
        if self.problem_shown or (form_id and not self.sent(form_id)):
            return None
        self.problem_shown = True
        return self.problem


class Question(Exception):
    """Raised by a tap that needs a yes first. The yes repeats it with `agreed` set."""

    def __init__(self, template: str, **context: Any) -> None:
        super().__init__(template)
        self.template = template
        self.context = context
