"""Taking a phone or a big screen from its table to the right one in the night's latest round."""

from flask import Response, abort, request, url_for

from companion.scoring.groups.group import MemberTable
from companion.scoring.groups.nights import Night, night_of
from companion.service.opened import OpenedGroup
from companion.web.core.app_state import host, services
from companion.web.core.remembered import remember_owner
from companion.web.core.responses import go_to
from companion.web.core.screens import live
from companion.web.table.current import as_member, current_table, draw, me, table_blueprint

blueprint = table_blueprint("next_round")


@blueprint.get("/next-round/go")
def follow() -> Response:
    """Go to the table of the phone's owner, or of the player `me`, with this table's kind of key.

    With `stay` or `tv` in the query, go to the table that has this one's number.
    """
    group, member, night = _this_night()
    is_tv, player = "tv" in request.args, request.args.get("me", me(), type=int)
    person = None if player is None else member.people_by_player.get(player)
    target = None
    if is_tv or "stay" in request.args:
        person = None
        target = night.round_tables.get(member.in_round.table) if member.in_round else None
    elif person is not None:
        target = night.seat_of.get(person)
    elif host().has_other_phones:
        return go_to(url_for("next_round.choose"))
    opened = None
    if target and target.first_number > member.first_number:
        opened = services().groups.follow(current_table(), group.tables[target.number])
    if not (target and opened):
        endpoint, show = ("night.big_screen", None) if is_tv else ("night.night", "names")
        key = group.watch_key if is_tv else group.key
        return go_to(url_for(endpoint, key=key, date=night.day, show=show))
    remember_owner(opened, next((row.player for p, row in target.rows if p == person), None))
    return go_to(url_for("results.big_screen" if is_tv else "play.play", key=opened.key))


@blueprint.get("/next-round")
@live
def choose() -> str:
    """Show where each of this table's players sits next, and ask whose phone this is."""
    _, member, night = _this_night()
    numbers = {person: m.in_round.table for person, m in night.seat_of.items() if m.in_round}
    goes_to = {row.player: numbers.get(person) for person, row in member.rows}
    stays = member.in_round.table if member.in_round else None
    stays = stays if stays in night.round_tables else None
    return draw("next_round", f"Round {night.last_round}", goes_to=goes_to, stays=stays)


def _this_night() -> tuple[OpenedGroup, MemberTable, Night]:
    group, member = as_member() or abort(410, "This game is no longer in its group.")
    following = current_table().log.next_round or abort(404)
    return group, member, night_of(group.group, following.day)
