"""Works out the outcome of each tap from what is stored and what its owner was told."""

from collections import Counter
from typing import NamedTuple

from companion.reports import history
from companion.reports.group_history import describe as describe_in_group
from companion.scoring.groups.actions import Discard, TakeBack
from companion.scoring.log.actions import PlayAgain
from companion.scoring.log.fold import Log
from companion.service.logs import digest
from companion.storage.log_store import group_store, table_store
from tests.browser.crowd.meanings import Adds, in_any_hand
from tests.promises import plain


class StoredEvent(NamedTuple):
    """One event of a table's or a group's log."""

    version: int
    request: str | None
    event: object
    """The argument for `Meaning.is_done_by`."""
    words: str
    acts: bool
    reverses: int | None = None
    """The version of the event that this event undoes, redoes or takes back."""


def table_history(services, key):
    opened = services.tables.open(key)
    requests = {row.version: row.request for row in table_store.log(opened.head.id)}
    versions = {id(log.last_event): log.version for log in opened.log.since(1)}
    return [
        StoredEvent(
            log.version,
            requests.get(log.version),
            log,
            f"{history.describe(event)} (now hand {log.table.current_number})",
            event.is_change or bool(event.subject),
            versions.get(id(event.subject)),
        )
        for log in opened.log.since(1)
        for event in [log.last_event]
    ]


def group_history(services, key):
    opened = services.groups.open(key)
    requests = {row.version: row.request for row in group_store.log(opened.head.id)}
    return [
        StoredEvent(
            event.version,
            requests[event.version],
            (event, opened.group),
            describe_in_group(opened.group, event),
            not isinstance(event.action, Discard),
            event.action.version if isinstance(event.action, TakeBack) else None,
        )
        for event in opened.group.events
    ]


def judge(stored, meanings):
    """Return a report of each faulty tap, and the number of taps with each outcome."""
    by_request = {row.request: row for row in stored if row.acts}
    made = [[by_request[d] for d in map(digest, m.ids) if d in by_request] for m in meanings]
    owners = {row.version: m.owner for m, own in zip(meanings, made, strict=True) for row in own}
    faults, outcomes = [], Counter()
    for meaning, own in zip(meanings, made, strict=True):
        since = [row for row in stored if row.version > meaning.seen and row.acts]
        if meaning.kind == "play again":
            outcome = _outcome_of_playing_again(meaning, stored, meanings)
        else:
            others = [row for row in since if owners.get(row.version) != meaning.owner]
            outcome = meaning.fault or _outcome(meaning, own, since, others)
        outcomes[outcome] += 1
        if outcome.isupper():
            faults.append(_report(outcome, meaning, own, stored))
    return faults, outcomes


def _outcome(meaning, own, since, others):
    """The outcome of one tap. An outcome in capitals is a fault."""
    if meaning.was_overtaken and not others:
        return "HELD FOR NOTHING"
    if not own:
        is_in = meaning.excused != "already in" or any(
            meaning.is_done_by(row.event) for row in since
        )
        return (meaning.excused or "LOST") if is_in else "NOT IN, AS CLAIMED"
    [row, *more] = own
    if more:
        return "STORED TWICE"
    if meaning.excused == "discarded":
        return "discarded" if _is_reversed(row, since) else "DISCARDED, YET IT STANDS"
    if meaning.promise and meaning.excused != "too late to discard":
        return "recorded as the button said" if _is_as_promised(meaning, row) else "PROMISE BROKEN"
    if not (meaning.is_done_by(row.event) or (meaning.promise and _is_as_promised(meaning, row))):
        return "GIVEN ANOTHER MEANING"
    unseen = [other for other in since if other.version < row.version]
    twins = (o for o in others if o in unseen and meaning.is_done_by(o.event))
    is_doubled = meaning.once and any(_is_a_lasting_change(twin, unseen) for twin in twins)
    return "DOUBLED" if is_doubled else "recorded"


def _is_as_promised(meaning, row):
    """Whether the event does what the button said, and with the entries that the tap had."""
    promise, check = meaning.promise, meaning.is_done_by
    if (
        isinstance(check, Adds)
        and "as-it-is" not in promise.value
        and not in_any_hand(check)(row.event)
    ):
        return False
    if isinstance(row.event, Log):
        return promise.is_kept_by(row.event)
    # A group's history is worded with its latest names and coin, so the words may differ.
    is_as_meant = isinstance(row.event, tuple) and check(row.event)
    return is_as_meant or plain(promise.detail) == plain(row.words)


def _is_reversed(row, among):
    return any(other.reverses == row.version for other in among)


def _is_a_lasting_change(row, among):
    """Whether the row still counts once each undo and redo has cancelled the step before it."""
    same = [o for o in among if (o.reverses or o.version) == (row.reverses or row.version)]
    return same[-1] is row and len(same) % 2 == 1


def _outcome_of_playing_again(meaning, stored, meanings):
    """Play again must lead to the next table, and add another only if its owner saw the first."""
    starts = [row for row in stored if isinstance(row.event.last_event.action, PlayAgain)]
    knew = sorted(m.seen for m in meanings if m.kind == "play again")
    if len(starts) > 1 and knew[-1] < starts[-2].version:
        return "TWO TABLES"
    if meaning.led_to in (f"/t/{row.event.last_event.action.key}" for row in starts):
        return "recorded"
    if meaning.led_to.endswith("?overtaken=1") and starts[-1].version > meaning.seen:
        return "told"
    return "LED ELSEWHERE" if meaning.led_to else meaning.excused or "LOST"


def _report(outcome, meaning, own, stored):
    until = max((row.version for row in own), default=meaning.seen + 4)
    events = [
        f"{'>' * (row in own)}{row.version} {row.words}"
        for row in stored
        if meaning.seen - 1 <= row.version <= until
    ]
    head = f"{outcome}: {meaning.about}, by phone {meaning.owner} at version {meaning.seen}"
    return "\n  ".join(map(str, [head, *meaning.diary, *events]))
