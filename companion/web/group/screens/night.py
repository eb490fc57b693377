"""One night: its ranking and tables, its big screen, the tables' QR codes, and finishing it."""

from flask import Response, abort, request, url_for

from companion.reports.group_history import describe
from companion.reports.nights import chat_text
from companion.reports.wording import day_words
from companion.scoring.basics.dates import Day, read_day
from companion.scoring.groups.actions import FinishNight
from companion.scoring.groups.nights import Night, finished_at, night_of
from companion.service.group_writes import GroupChange
from companion.web.core.app_state import app_state, host
from companion.web.core.remembered import my_groups
from companion.web.core.responses import go_to
from companion.web.core.screens import GET_AND_POST, live
from companion.web.forms.fields import TodayField
from companion.web.group.current import current_group, draw, group, group_blueprint, is_tonight
from companion.web.group.taps import GroupContext, GroupForm, takes_taps
from companion.web.group.unfinished import finish_tables
from companion.web.taps.outcomes import TapOutcome, already_recorded

TABS = {"ranking": "Ranking", "tables": "Tables", "names": "Find me"}

blueprint = group_blueprint("night")


class FinishNightForm(GroupForm):
    """Says that a night has no more rounds."""

    do, says = "finish-night", "Finish the night"
    finds_own_conflicts = True

    date = TodayField()

    def values(self) -> dict[str, Day]:
        return {"day": self.date.day}

    @staticmethod
    def decide(context: GroupContext, day: Day) -> list[GroupChange] | TapOutcome:
        group, night = context.group, night_of(context.group, day)
        if event := group.event(finished_at(group, night) or 0):
            return already_recorded(describe(group, event), event.version)
        if not night.unfinished:
            outcome = "The winners are shown on every screen"
            context.answers.confirm(
                "finish", [f"Was round {night.last_round} the last?"], "Finish the night", outcome
            )
        return [GroupChange(FinishNight(day), edits=finish_tables(context, night))]


def night_asked_for(date: str) -> Night:
    """The group's night on the date in an address."""
    return night_of(group(), read_day(date) or abort(404))


@blueprint.route("/nights/<date>", methods=GET_AND_POST)
@takes_taps(FinishNightForm)
@live
def night(date: str) -> str:
    """Show who leads a night or won it. A night of rounds has tabs, and `show` picks one."""
    found, show = night_asked_for(date), request.args.get("show")
    is_on = is_tonight(found)
    tabs = {tab: label for tab, label in TABS.items() if is_on or tab != "names"}
    show = show if show in tabs else None
    return draw(
        "night",
        day_words(found.day),
        url_for(".night", date=date, show=show),
        night=found,
        is_on=is_on,
        tabs=tabs,
        show=show or ("names" if is_on and not found.ranking else "ranking"),
        chat=lambda: chat_text(group(), found, is_on),
    )


@blueprint.get("/nights/<date>/tv")
@live
def big_screen(date: str) -> str:
    """Show the ranking and the latest round's tables to the whole room."""
    found = night_asked_for(date)
    watch = host().invitation("night.night", current_group().watch_key, date=date)
    return draw("night_tv", "Big screen", night=found, is_on=is_tonight(found), watch=watch)


@blueprint.get("/nights/<date>/back")
def back(date: str) -> Response:
    """Go from the big screen to the night's page, as a scorer if this browser has that key."""
    opened = current_group()
    key = opened.head.key if opened.head.key in my_groups.in_cookie() else opened.key
    return go_to(url_for(".night", key=key, date=date))


@blueprint.get("/nights/<date>/codes")
@live
def codes(date: str) -> str:
    """Show a QR code for each table of the latest round. A scorer's codes are for keeping score."""
    found, opened = night_asked_for(date), current_group()
    to_score = opened.can_write and request.args.get("to") != "watch"
    heads = {table: opened.tables[member.number] for table, member in found.round_tables.items()}
    invitations = {
        table: host().invitation("play.play", head.key if to_score else head.watch_key)
        for table, head in heads.items()
    }
    url = url_for(".codes", date=date, to=None if to_score else "watch")
    content = {"to_score": to_score, "invitations": invitations, "lan": app_state().config.lan}
    return draw("codes", "QR codes", url, night=found, **content)
