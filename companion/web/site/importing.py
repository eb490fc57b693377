"""The import screen. A record becomes a table at once, and a score sheet gets a preview first."""

import re
import secrets
from functools import cached_property
from typing import Any

from flask import Blueprint, Response, make_response, render_template, request, url_for
from flask_wtf.file import FileField
from werkzeug.datastructures import CombinedMultiDict
from wtforms import HiddenField, TextAreaField

from companion.files import decode, is_copy, is_record, read_book, refuse_other_kinds
from companion.scoring.basics.errors import Refusal, Unreadable
from companion.scoring.notation.tokens import numbered_lines
from companion.sheets.grid.tabs import Tab, is_sheet, tabs_in_file, tabs_in_text
from companion.storage.errors import StorageError
from companion.web.core.access import start_table
from companion.web.core.remembered import my_groups, my_tables
from companion.web.core.responses import go_to
from companion.web.forms.base import AppForm
from companion.web.site.copies import import_and_report
from companion.web.site.sheet_form import SCORING_OPTIONS
from companion.web.site.sheet_preview import SheetPreview

blueprint = Blueprint("importing", __name__)

MOST_HANDS_TO_CORRECT = 300
_RECORD_LINE = re.compile(
    r"(?im)^[\W_]{0,9}(?:players|record|game)[ \t]*:|^[ \t]*(?:tally|scores):"
)


class ImportForm(AppForm):
    """A record, a sheet or a copy, as a file or pasted."""

    file = FileField("Choose a file")
    text = TextAreaField("Or paste it", default="")
    once = HiddenField(default="")

    @cached_property
    def content(self) -> bytes:
        """The bytes of the chosen file, or no bytes if none was chosen."""
        return bytes(self.file.data.read()) if self.file.data else b""

    def sheet(self) -> list[Tab] | None:
        """The tabs of the sheet that was sent, or None if it is a record.

        The text of a file that is not a spreadsheet goes into the box, where it can be corrected.
        """
        if file := self.file.data:
            refuse_other_kinds(data := self.content)
            if is_sheet(file.filename) and not is_record(data):
                return tabs_in_file(file.filename, data)
            self.text.data = decode(data)
        if not (text := self.text.data or "").strip():
            raise Unreadable("There is nothing here. Choose a file, or paste one.")
        return None if _RECORD_LINE.search(text) else tabs_in_text(text)


@blueprint.route("/import", methods=["GET", "POST"])
def import_file() -> Response:
    """Show the import form. On POST, start a table, import a copy, or preview a sheet."""
    sent: Any = CombinedMultiDict([request.files, request.form])
    form, problem, bad_line, status = ImportForm(sent), None, None, 200
    try:
        if request.method == "POST":
            if is_copy(form.content):
                return make_response(import_and_report(form.content))
            if (tabs := form.sheet()) is not None:
                name = re.sub(r"\.\w+$", "", form.file.data.filename) if form.file.data else ""
                return _show(SheetPreview(None, tabs, name[:60]))
            key = start_table(read_book(form.text.data or ""), form.once.data or "").key
            my_tables.add(key)
            return go_to(url_for("play.play", key=key))
    except Refusal as refusal:
        problem, status = f"Line {refusal.line}: {refusal}" if refusal.line else str(refusal), 422
        bad_line = dict(numbered_lines(form.text.data or "")).get(refusal.line or 0)
    except StorageError as error:
        problem, status = str(error), 503
    form.once.data = secrets.token_urlsafe()
    page = render_template("site/import.html", form=form, problem=problem, bad_line=bad_line)
    return make_response(page, status)


@blueprint.post("/import/sheet")
def sheet() -> Response:
    """Preview a sheet again with the settings that were sent, or import its games."""
    preview = SheetPreview(request.form)
    if preview.form.save.data is None:
        return _show(preview)
    try:
        opened = preview.store()
    except (Refusal, StorageError) as failure:
        return _show(preview, str(failure), 422 if isinstance(failure, Refusal) else 503)
    my_groups.add(opened.key)
    return go_to(url_for("season.season", key=opened.key))


def _show(preview: SheetPreview, problem: str | None = None, status: int = 200) -> Response:
    page = render_template(
        "site/sheet.html",
        preview=preview,
        form=preview.form,
        problem=problem,
        options=SCORING_OPTIONS,
        most_to_correct=MOST_HANDS_TO_CORRECT,
    )
    return make_response(page, status)
