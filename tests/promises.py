"""What the button of a question promises, read from its words alone, as a check on the table."""

import re
from typing import NamedTuple

from bs4 import BeautifulSoup

from companion.reports.games import reporter_of
from companion.reports.history import describe
from companion.reports.wording import pass_words, state_of_play
from companion.scoring.basics.words import listed
from companion.scoring.log.actions import Correct, Enter, Rename, Scope

SAVES_NOTHING = re.compile(
    r"Keep (theirs|what is saved)|Delete it|Leave it|Go back|Count again|"
    r"Change the|(Use|Finish on) the keypad"
)


def plain(text):
    """Words without cards or spacing, since a page draws its cards."""
    return re.sub(r"[♣♦♠♥\s\N{WORD JOINER}]", "", text).rstrip(".")


class Promise(NamedTuple):
    question: str
    label: str
    detail: str
    totals: dict
    """The totals that the question showed for this answer, by name."""
    field: str
    value: str

    @property
    def saves_nothing(self):
        is_opened = self.detail.startswith("It opens")
        return bool(
            SAVES_NOTHING.match(self.label) or self.detail == "Nothing changes" or is_opened
        )

    def is_kept_by(self, log):
        """Whether the last event of a table's log does what the button said."""
        table, score = log.table, reporter_of(log.book).score
        shown = {
            name: plain(score(total)) for name, total in zip(table.names, table.totals, strict=True)
        }
        if self.saves_nothing or not self.totals.items() <= shown.items():
            return False
        if re.match("Who deals|Which pass", self.question):
            hand = table.current_hand()
            deal = [f"{table.names[hand.dealer]} deals", *map(pass_words, hand.passes[:1])]
            return self.label.lower() in map(str.lower, deal)
        return self._is_done_by(log, f"{self.label}. {self.detail}")

    def _is_done_by(self, log, said):
        event, table, action = log.last_event, log.table, log.last_event.action
        if self.label.startswith(("Finish now", "Count hand")):
            return bool(table.winners) and self.detail == state_of_play(table)
        if played := re.fullmatch(r"(.*) played it", self.detail):
            hand = table.latest_hand()
            return hand.finished and listed(table.names[p] for p in hand.players) == played[1]
        if added := re.search(r"(?:Add|Save) as hand (\d+)", said):
            counts = event.before.book.table.current_number, table.current_number - 1
            return counts == (int(added[1]),) * 2
        if corrected := re.search(r"Hand (\d+) is corrected", said):
            return isinstance(action, Correct) and (action.scope, action.hand) == (
                Scope.HAND,
                int(corrected[1]),
            )
        if dealt := re.search(r"Hand (\d+) is dealt to (.*)", said):
            hand = table.current_hand() if table.can_play else None
            players = hand.players if hand else table.seating.seated
            names = listed(table.names[p] for p in table.seating.ring if p in players)
            return (str(table.current_number), names) == dealt.groups()
        if "waits until someone joins" in said:
            return not table.can_play
        if once := re.search(r"It counts once, as hand (\d+)", said):
            return len(table.hands) == int(once[1])
        if in_hand := re.fullmatch(r"Hand (\d+)", self.label) or re.search(
            r"(?:in|for) hand (\d+), and", said
        ):
            return isinstance(action, Enter | Correct) and len(table.hands) - int(in_hand[1]) in (
                0,
                "too late" in said,
            )
        if totals := re.match(r"Totals: ([^.]*)", self.detail):
            return plain(totals[1]) == plain(
                reporter_of(log.book).figures(dict(enumerate(table.totals)))
            )
        if isinstance(action, Rename) and "count" in self.detail:
            is_same = self.label == "The same person"
            return action.name in self.question and action.is_same_person == is_same
        if "moon" in self.question:
            return table.hands.first(action.hand).last.is_subtracted == ("takes off" in said)
        if self.detail == "This payment is corrected":
            return (
                isinstance(action, Correct) and action.scope is Scope.ENTRY and bool(action.lines)
            )
        words = plain(describe(event))
        return plain(self.detail) in (words, f"Hand{len(table.hands)}:{words}")


def promises_in(html):
    """The promise of each button of the question on a page."""
    form = BeautifulSoup(html, "html.parser").find(id="answer")
    last_column = {
        row.th.text: plain(row.select("td")[-1].text.split("total")[-1])
        for row in form.select("tbody tr:not(.words)")
    }
    found = []
    for button in form.select("button"):
        label, detail = button.b.text, button.small.text.removesuffix(".") if button.small else ""
        shows_totals = "is corrected" in detail or "primary" in button["class"]
        totals = last_column if shows_totals else {}
        found.append(
            Promise(form.h2.text, label, detail, totals, button["name"], button.get("value", ""))
        )
    return found
