"""Building the values that the play screen shows: the board, and a scorer's controls."""

from companion.reports.games import reporter_of
from companion.reports.short_names import short_names
from companion.reports.wording import state_of_play, title_of
from companion.scoring.basics.names import Player
from companion.scoring.log.actions import Undo
from companion.scoring.log.fold import Log
from companion.scoring.notation.writer import example_of
from companion.scoring.table.hand import Hand
from companion.web.core.page import page
from companion.web.games import screens_of
from companion.web.games.board_parts import Board, Controls, Tile
from companion.web.table.news import notices
from companion.web.taps.questions import RESULT_FORM


def board_of(log: Log, me: Player | None, can_write: bool) -> Board:
    """The scoreboard and the news. The tile of the player whose phone this is comes first."""
    table, say, screens = log.table, reporter_of(log.book), screens_of(log.game)
    hand = table.current_hand() if table.can_play else None
    seated = hand.players if hand else table.seating.seated
    first, winners = seated.index(me) if me in seated else 0, table.winners
    tiles = [
        Tile(player, say.figure(table.totals[player]), player == me, player in winners)
        for player in seated[first:] + seated[:first]
    ]
    news = notices(log, can_write)
    if hand is None:
        return Board(title_of(log.book), state_of_play(table), tiles, news)
    tiles = screens.decorate_tiles(tiles, table, hand)
    dealer = f"{table.names[hand.dealer]} deals"
    return Board(screens.heading(hand), dealer, tiles, news, screens.run_in_view(hand))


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
    )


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
