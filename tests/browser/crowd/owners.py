"""The people who hold the phones. They know only what their screens show."""

import re
from dataclasses import replace
from urllib.parse import parse_qs

from tests.browser.crowd.meanings import Meaning, in_any_hand
from tests.promises import promises_in

NOT_DONE = re.compile("Undo no longer reaches|nothing was done|and it stays|is saved already")


class Owner:
    def __init__(self, number, phone, evening):
        self.number, self.phone, self.page, self.evening = number, phone, phone.page, evening
        self.at, self.is_hearts, self.rng = evening.scene.at, evening.scene.is_hearts, evening.rng
        self.signal = "poor"
        self.news_had = 0
        self.view = {}
        self.went_to = None
        self.act = iter(())
        self.finger = None
        self.last = None
        self.by_id = {}
        self.heard = ""
        """What the phone has said since it last sent a tap."""
        self.is_entered_again = False
        """Whether the tap last sent was an undo with a new result behind it."""
        self.going_on = None
        """The tap on Play again that has had no answer yet."""

    @property
    def can_load(self):
        return self.signal in ("poor", "good") and self.evening.is_served

    def load(self, screen):
        self._give_up_going_on("left")
        if self.page.goto(self.phone.origin + self.at + screen).status == 404:
            self.phone.open(self.at)  # Its hand or its card has been taken out.
        self.act, self.went_to = iter(()), screen

    def catch_up(self):
        """Lets the phone do all that is due by the evening's clock."""
        evening, has_news = self.evening, self.news_had != self.evening.news
        self.news_had = evening.news
        now = {"clock": evening.clock, "signal": self.signal, "hasNews": has_news}
        done = self.page.evaluate("now => wifi.run(now)", now)
        evening.news += done["writes"]
        if done["leavesFor"]:
            self._give_up_going_on(led_to=done["leavesFor"])
            evening.serve(True)  # Or its owner would reload until the page came.
            with self.page.expect_event("load"):
                self.page.evaluate("wifi.leave()")
            self.act, self.finger = iter(()), None

    def _give_up_going_on(self, why="", led_to=""):
        if meaning := self.going_on:
            meaning.excused, meaning.led_to, self.going_on = why, led_to, None

    def look(self):
        assert not self.phone.errors, self.phone.errors
        self.view = self.page.evaluate("probe.look()")
        for line in self.view["diary"]:
            if "made" in line:
                self.last.ids.append(line["made"])
                self.by_id[line["made"]] = self.last
            elif "told" in line:
                self.heard += line["told"]
            elif "sent" in line:
                sent = parse_qs(line["body"], keep_blank_values=True)
                self.heard = self.heard if "discard" in sent else ""
                self.by_id[line["sent"]].diary.append(line["body"])
                self.evening.forms_sent.update(sent["do"])
                self.is_entered_again = "then" in sent
            else:
                self._note_gone(self.by_id[line["gone"]], line)
        if self.going_on and not self.view["busy"]:
            self._give_up_going_on("told" if self.view["told"] else "")
        return self.view

    def _note_gone(self, meaning, line):
        meaning.diary.append([line, self.heard])
        was_left = NOT_DONE.search(self.heard) or self.is_entered_again
        if meaning.excused == "discarded" and was_left:
            meaning.excused = "too late to discard"
        elif not meaning.excused:
            said = (
                "already in" if "has already saved" in self.heard else line["problem"] and "refused"
            )
            meaning.excused = said or ("told" if was_left else "")

    @property
    def hand(self):
        found = re.search(r"[Hh]and (\d+)", self.view["heading"])
        return int(found[1]) if found else 0

    def find(self, form, value=None, text=None, most=None, submits=False):
        """A control that was in sight at the last look."""
        found = [
            control
            for control in self.view["controls"]
            if control["form"] == form
            and value in (None, control["value"])
            and text in (None, control["text"])
            and control["text"] != "Close"
            and (control["submits"] or not submits)
        ]
        return self.rng.choice(found[:most]) if found else None

    def again(self, *control, **named):
        self.look()
        return self.find(*control, **named)

    def press(self, *selectors):
        """Taps that record nothing."""
        self.page.evaluate("selectors => probe.press(selectors)", selectors)

    def step(self, screen):
        """Brings the finger down, or else looks, decides and aims."""
        self.catch_up()
        if self.finger:
            self._come_down()
            return
        move = next(self.act, False)
        if move is False:
            self.act = choosing = self._choose(screen)
            move = next(choosing, None)
        if move and move[0] and (point := self.page.evaluate(f"probe.aim({move[0]['index']})")):
            self.finger = (point, move[1], self.view)
        elif move:
            self.act = self._start_afresh()

    def _come_down(self):
        (point, meaning, view), self.finger = self.finger, None
        meaning.owner, meaning.seen = self.number, meaning.seen or view["version"]
        unsent = [tap["says"] for tap in view["outbox"]]
        meaning.diary.append(f"{self.evening.clock}: {view['heading']}, {view['prompt']}, {unsent}")
        self.evening.meanings.append(meaning)
        self.last = meaning
        self.page.mouse.click(*point)
        if meaning.kind == "play again":
            self.going_on = meaning
        if self.look() and not meaning.ids and not self.going_on:
            meaning.diary.append({key: self.view.get(key) for key in ("version", "hit", "outbox")})
            # Whoever's turn the owner took it to be, it is the same card.
            is_unsent = any(
                self.by_id[t["id"]].about[3:] == meaning.about[3:] for t in view["outbox"]
            )
            meaning.excused = "told" if "nothing was saved" in self.view["told"] else ""
            meaning.excused = meaning.excused or ("still unsent" if is_unsent else "")
            meaning.excused = meaning.excused or ("interrupted" if self.view["question"] else "")

    def _start_afresh(self):
        while not self.can_load:
            yield None
        self.load(self.went_to)

    def _choose(self, screen):
        view, path = self.look(), self.at + screen.partition("?")[0]
        if self.going_on or view["closed"] or (view["busy"] and self.rng.random() < 0.7):
            return
        if not view["url"].startswith(self.at):
            yield from self._start_afresh()
        elif view["question"] or self.find("unsent", "check") or self.find("unsent", "discard"):
            self._deal_with_held()
        elif self.find("unsent", "last") and self.rng.random() < 0.05:
            self._discard_last()
        elif (view["url"], self.went_to) != (path, screen) and self.can_load:
            self._go_to(screen)
        elif len(view["outbox"]) < 5 and view["heading"] != "The next hand":
            choices = self.evening.scene.acts_on(view["url"].removeprefix(self.at))
            yield from self.rng.choice(choices)(self) if choices else ()

    def _go_to(self, screen):
        if self.rng.random() < 0.3:
            self.load(screen)
        else:
            self.page.evaluate("url => probe.follow(url)", self.at + screen)
            self.went_to = screen

    def _discard_last(self):
        last = [tap for tap in self.view["outbox"] if not tap.get("discard")][-1]
        meaning = self.by_id[last["id"]]
        was, meaning.excused = meaning.excused, "discarded"
        if last["form"] == "undo" or not self.find("undo", "undo") or self.rng.random() < 0.5:
            self.press('#unsent [value="last"]')
            return
        self.last = replace(meaning, ids=[], diary=["undone and redone"], excused=was)
        self.evening.meanings.append(self.last)
        self.press('#undo button[value="undo"]', '#undo button[value="redo"]')
        self.look()

    def _deal_with_held(self, may_go_back=True):
        if self.view["question"] and may_go_back and self.rng.random() < 0.1:
            self.press("#question > header > button")
        elif self.view["question"]:
            self._answer(may_go_back)
        elif button := self.find("unsent", "discard"):
            excuse = "too late to discard" if button["text"] == "Keep it" else "discarded"
            self.by_id[self.view["outbox"][0]["id"]].excused = excuse
            self.press('#unsent [value="discard"]')
        else:
            self.press('#unsent [value="check"]')

    def _answer(self, may_go_back):
        """Presses any button of the question, and expects what the button says."""
        (tap, *behind), promises = self.view["outbox"], promises_in(self.view["question"])
        meaning, about = self.by_id[tap["id"]], self.view["about"]
        promise = self.rng.choice(
            [p for p in promises if may_go_back or p.field != "back" or not promises[1:]]
        )
        meaning.diary.append((about, promise))
        meaning.was_overtaken |= bool(re.search("got in first|differently", promise.question))
        if not re.search(meaning.shows, about):
            meaning.fault = "ASKED WITHOUT ITS CONTENT"
        self.press(f"#answer .answer button:nth-child({promises.index(promise) + 1})")
        if (
            self.page.evaluate("document.getElementById('question').innerHTML")
            == self.view["question"]
        ):
            return  # The question had only just come, so the tap was not taken for an answer.
        self.evening.forms_sent["answer"] += 1
        if tap.get("discard"):
            meaning.excused = "too late to discard"
            meaning = self.by_id.setdefault(
                f"{tap['id']} undone", Meaning("late undo", about, None)
            )
            if not meaning.ids:
                meaning.ids.append(f"{tap['id']} undone")
                self.evening.meanings.append(meaning)
        is_dropped = promise.saves_nothing or promise.label == "It is the same hand"
        meaning.promise = promise
        meaning.excused = "not saved, as the button said" if is_dropped else ""
        if promise.label.startswith("Leave it"):
            meaning.excused = "too late to discard"
        elif promise.saves_nothing and tap.get("unanswered") and not tap.get("discard"):
            meaning.excused = "discarded"
        if " as-hand-" in promise.value:
            for later in (self.by_id[tap["id"]] for tap in behind):  # They come after it.
                later.is_done_by = in_any_hand(later.is_done_by)
        if promise.field == "back" and tap["typed"] and not tap.get("discard"):
            self.act = self._send_again(tap, meaning)

    def _send_again(self, tap, meaning):
        """Saves a tap that has gone back to its form just as it is, so it must mean the same."""
        yield None
        outbox = self.look()["outbox"]
        is_in_place = outbox and outbox[0]["id"] == tap["id"] and not outbox[0].get("discard")
        if is_in_place and not (outbox[0]["held"] or {}).get("open"):
            return  # Its form is not to be had, so it still waits.
        again = meaning if is_in_place else replace(meaning, ids=[], diary=["sent again"])
        was, self.last = again.excused, again
        again.promise, again.excused = None, ""
        if not self.page.evaluate("tap => probe.resend(tap)", tap):
            again.excused = was
            yield from self._start_afresh()
        elif self.look() and not is_in_place and again.ids:
            self.evening.meanings.append(again)

    def finish(self):
        """Has the wifi recover, and deals with all that is left."""
        self.signal = "good"
        for _ in range(200):
            self.evening.clock += 1000
            self.catch_up()
            if not self.look()["url"].startswith(self.at):
                self.load("")
            elif self.view["outbox"] and self.view["outbox"][0].get("held"):
                self._deal_with_held(may_go_back=False)
            elif not (self.view["outbox"] or self.going_on):
                return
        raise AssertionError(f"Phone {self.number} never sent {self.view['outbox']}")
