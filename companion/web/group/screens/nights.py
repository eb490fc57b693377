"""A group's front page, the list of its nights, and the way to each of its tables."""

from itertools import islice

from flask import Response, abort, request, url_for

from companion.scoring.games.registry import GAMES
from companion.scoring.groups.debts import debts_of
from companion.scoring.groups.group import MemberTable
from companion.scoring.groups.nights import night_of, nights
from companion.scoring.groups.roster import Person
from companion.scoring.groups.seasons import standings
from companion.web.core.app_state import services
from companion.web.core.remembered import my_tables, remember_table
from companion.web.core.responses import go_to
from companion.web.core.screens import live
from companion.web.group.current import current_group, draw, group, group_blueprint, me

RECENT = 3
PAGE = 50

blueprint = group_blueprint("nights")


@blueprint.get("")
@live
def overview() -> str:
    """Show the standings, with the game last played first, and the debts and latest nights."""
    tables = group().tables
    last_played = [member.scorecard.game for member in tables[::-1] if member.scorecard.hands][:1]
    return draw(
        "overview",
        "Group",
        nights=list(islice(nights(tables), RECENT)),
        plan=debts_of(group()).settlement,
        standings={game: standings(tables, game) for game in (*last_played, *GAMES.values())},
    )


@blueprint.get("/tables/<int:number>")
def table(number: int) -> Response:
    """Go to one of the group's tables. A phone that is nobody's yet becomes that of `me`.

    A watcher here is a watcher there too, unless this phone has the right to score from a table.
    """
    member = group().member(number) or abort(410, "That game is no longer in the group.")
    person, head = me(), current_group().tables[number]
    if person is None:
        person = group().roster.find(request.args.get("me", ""))
    key = head.key if head.key in my_tables.in_cookie() else current_group().table_key(number)
    if key != head.key and person is not None and (url := _from_earlier_table(member, person)):
        return go_to(url)
    remember_table(key, next(((r.player, r.name) for p, r in member.rows if p == person), None))
    return go_to(url_for("play.play", key=key))


def _from_earlier_table(member: MemberTable, person: Person) -> str | None:
    """The way to a person's table in the latest round, from one where this phone kept score."""
    night, known = night_of(group(), member.day), my_tables.in_cookie()
    if night.seat_of.get(person) != member:
        return None
    for earlier in reversed(night.tables):
        head = current_group().tables[earlier.number]
        if head.key in known and person in earlier.people:
            [player, *_] = (row.player for p, row in earlier.rows if p == person)
            if services().tables.load(head).log.next_round:
                return url_for("next_round.follow", key=head.key, me=player)
    return None


@blueprint.get("/nights")
@live
def all_nights() -> str:
    """List one page of the nights, newest first."""
    skip = min(max(request.args.get("skip", 0, type=int), 0), len(group().tables))
    found = list(islice(nights(group().tables), skip, skip + PAGE + 1))
    older = found[PAGE:] and skip + PAGE
    return draw(
        "nights", "Nights", url_for(".all_nights", skip=skip), nights=found[:PAGE], older=older
    )
