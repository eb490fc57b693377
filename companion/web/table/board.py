"""Building the values that the play screen shows: the board, and a scorer's controls."""

from collections.abc import Iterable
from dataclasses import replace

from companion.reports.games import reporter_of
from companion.reports.reporter import Reporter
from companion.reports.short_names import short_names
from companion.reports.wording import leaders, ordinal, places, state_of_play, title_of
from companion.scoring.basics.names import Player
from companion.scoring.basics.words import counted
from companion.scoring.log.actions import Undo
from companion.scoring.log.fold import Log
from companion.scoring.notation.writer import example_of
from companion.scoring.table.hand import Hand
from companion.scoring.table.state import Table
from companion.web.core.page import page
from companion.web.games import screens_of
from companion.web.games.board_parts import Board, Controls, Notice, Tile
from companion.web.table.handover import Handover, coins_to_hand_over
from companion.web.table.news import has_only_paper_totals, notices, problem_notice
from companion.web.taps.questions import RESULT_FORM


def board_of(log: Log, me: Player | None, can_write: bool) -> Board:
    """The scoreboard and the news."""
    table, screens, to_hand_over = log.table, screens_of(log.game), coins_to_hand_over(log)
    tiles, news = _tiles(log, me, to_hand_over), notices(log, can_write, to_hand_over)
    if table.winners:
        over = f"Over after {counted(len(table.hands), 'hand')}"
        return Board(title_of(log.book), over, tiles, news)
    if not table.can_play:
        return Board(title_of(log.book), state_of_play(table), tiles, news)
    hand = table.current_hand()
    subheading = screens.subheading(hand, short_names(table.names))
    heading = screens.heading(hand, table.hand_limit)
    return Board(heading, subheading, screens.decorate_tiles(tiles, table, hand), news)


def board_to_correct(log: Log, hand: Hand, me: Player | None) -> Board:
    """The players of a recorded hand with their present totals, for the keypad that changes it."""
    table, say = log.table, reporter_of(log.book)
    tiles = [
        # A script writes the old total in `change`.
        Tile(p, say.score(table.totals[p]), change=" ", progress=_progress(table, p), is_me=p == me)
        for p in _starting_at(me, hand.players)
    ]
    fines = " ".join(f"{say.fine(hand, *fine)}." for fine in hand.fines.items())
    about = Notice("result", "", fines or "The totals change as you type.")
    return Board(f"Hand {hand.number}", "", tiles, [*problem_notice(log), about][:1])


def _starting_at(first: Player | None, players: tuple[Player, ...]) -> tuple[Player, ...]:
    """The players clockwise from `first`, or as they are if `first` is not among them."""
    start = players.index(first) if first in players else 0
    return players[start:] + players[:start]


def _progress(table: Table, player: Player) -> int | None:
    return table.target and min(max(100 * table.totals[player] // table.target, 0), 100)


def _tiles(log: Log, me: Player | None, to_hand_over: Handover) -> list[Tile]:
    """The tiles clockwise from the player whose phone this is or, after the match, by place."""
    table, say = log.table, reporter_of(log.book)
    seated = table.open_hand.players if table.open_hand else table.seating.seated
    first, target = leaders(table), table.target
    scores = table.hands.last.scores if table.hands.last and not has_only_paper_totals(log) else {}
    order: Iterable[Player] = _starting_at(me, seated)
    tags = dict.fromkeys(first, "winning") if target else {}
    if table.winners:
        order = place_of = places(table)
        tags = {player: ordinal(place) for player, place in place_of.items()}
    return [
        Tile(
            player,
            say.score(table.totals[player]),
            change=_change(say, scores.get(player, 0), to_hand_over, player),
            coins=_coins(say, to_hand_over.gains.get(player, 0)),
            pays=to_hand_over.gains.get(player, 0) < 0,
            tag=tags.get(player, ""),
            progress=_progress(table, player),
            is_me=player == me,
            is_first=player in first,
        )
        for player in order
    ]


def _change(say: Reporter, score: int, to_hand_over: Handover, player: Player) -> str:
    """The score of the latest hand. Beside coins to hand over, it is shown only if it differs."""
    if fine := to_hand_over.fines.get(player):
        return f"fine: {_coins(say, fine)}"
    if coins := to_hand_over.gains.get(player):
        return "" if score in (coins, 0) else f"whole hand {say.gain(score)}"
    return say.gain(score) if score else ""


def _coins(say: Reporter, coins: int) -> str:
    return f"{'gets' if coins > 0 else 'pay'} {say.unsigned(abs(coins))}" if coins else ""


def controls_of(log: Log, me: Player | None, asked_mode: str) -> Controls | None:
    """The controls for the current hand, or None if no hand can be played."""
    table, screens = log.table, screens_of(log.game)
    if not table.can_play:
        return None
    hand = table.current_hand()
    mode = mode_of(log, asked_mode)
    start_from = _taken_back(log) or hand
    return Controls(
        mode,
        screens.result_pad(hand, table.names, page().sent(RESULT_FORM), start_from),
        screens.cards_pad(log, hand) if mode == "cards" else None,
        _examples(log, hand),
        {}
        if table.open_hand
        else {p: screens.if_dealt_by(hand, p, table.names) for p in hand.players},
        screens.claim_control(log, hand, me),
        _look_ahead(log, hand),
    )


def sums_for_script(log: Log) -> dict[str, object]:
    """What a script needs to show other totals on the tiles: `Totals` in types/."""
    table, say = log.table, reporter_of(log.book)
    is_signed = say.score(1) == say.gain(1)
    return {
        "totals": table.totals,
        "target": table.target,
        "unit": say.unit(),
        "isSigned": is_signed,
    }


def _look_ahead(log: Log, hand: Hand) -> dict[str, object]:
    table, screens, short = log.table, screens_of(log.game), short_names(log.table.names)
    seated, first = table.seating.seated, len(table.hands) + 1
    coming = replace(hand, number=first, players=seated, passes=table.passes)
    dealers = (replace(coming, dealer=p) for p in _starting_at(table.seating.next_dealer, seated))
    return sums_for_script(log) | {
        "first": first,
        "limit": table.hand_limit,
        "notes": screens.heading_notes(coming) if len(seated) in log.game.seats else (),
        "dealers": [screens.subheading(dealt, short) for dealt in dealers],
    }


def _examples(log: Log, hand: Hand) -> list[str]:
    short = short_names(log.table.names)
    said = screens_of(log.game).sentences([short[player] for player in hand.players])
    return said or [example_of(entry, log.table.names) for entry in log.game.entries[:4]]


def mode_of(log: Log, asked: str) -> str:
    """The way of entering a hand: `asked` if that is valid, or else the latest hand's way."""
    modes, latest, hand = screens_of(log.game).modes, log.table.hands.last, log.table.open_hand
    if asked not in modes:
        asked = "cards" if latest and latest.followed and "cards" in modes else modes[0]
    return "result" if asked == "cards" and hand and hand.by_result else asked


def _taken_back(log: Log) -> Hand | None:
    """The hand whose result has just been undone, so that its numbers can go back in the form."""
    event = log.last_event
    hand = event.before.book.table.hands.last
    is_undone = isinstance(event.action, Undo) and hand and hand.finished and hand.by_result
    return hand if is_undone and hand and hand.number == log.table.current_number else None
