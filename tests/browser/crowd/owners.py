"""The people who hold the phones. They know only what their screens show."""

import re
from dataclasses import replace
from urllib.parse import parse_qs

from tests.browser.crowd.meanings import in_any_hand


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
                self.heard = ""
                self.by_id[line["sent"]].diary.append(line["body"])
                self.evening.forms_sent.update(parse_qs(line["body"])["do"])
            elif (meaning := self.by_id[line["gone"]]).excused in ("", "asked"):
                meaning.diary.append(line)
                said = (
                    "already in"
                    if "has already saved" in self.heard
                    else line["problem"] and "refused"
                )
                meaning.excused = "asked" if line["asks"] else said
                self.last = meaning if line["asks"] else self.last
        if self.going_on and not self.view["busy"]:
            self._give_up_going_on("told" if self.view["told"] else "")
        return self.view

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
            self.act = self._choose(screen)
            move = next(self.act, None)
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
        elif self.find("answer"):
            yield from self._answer()
        elif self.find("held", "edit") and self.rng.random() < 0.3:
            yield from self._edit_held()
        elif view["held"]:
            self.decide_on_held()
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

    def _answer(self):
        if not self.view["outbox"] or self.view["held"]:
            meaning = self.by_id[self.view["outbox"][0]["id"]] if self.view["held"] else self.last
            meaning.excused, self.last = "", meaning
            if not any(control["name"] == "agreed" for control in self.view["controls"]):
                meaning.promised = ""
            self.press("#answer button:is([name=agreed], [name=understood], .offer:enabled)")
            self.look()
        yield None

    def _discard_last(self):
        last = [tap for tap in self.view["outbox"] if not tap.get("discard")][-1]
        meaning = self.by_id[last["id"]]
        meaning.excused = "discarded"
        if last["form"] == "undo" or not self.find("undo", "undo") or self.rng.random() < 0.5:
            self.press('#unsent [value="last"]')
            return
        self.last = replace(meaning, ids=[], diary=["undone and redone"], excused="")
        self.evening.meanings.append(self.last)
        self.press('#undo button[value="undo"]', '#undo button[value="redo"]')
        self.look()

    def _edit_held(self):
        """Opens the held tap in its form and sends it as it is, so it must still mean the same."""
        tap = self.view["outbox"][0]
        self.press('#held [value="edit"]')
        yield None
        outbox = self.look()["outbox"]
        if outbox and outbox[0]["id"] == tap["id"] and (outbox[0]["held"] or {}).get("open"):
            self.last = self.by_id[tap["id"]]
            self.evening.forms_sent["edit"] += self.page.evaluate("tap => probe.resend(tap)", tap)
            self.look()

    def decide_on_held(self, discards=False):
        tap, *behind = self.view["outbox"]
        meaning, held = self.by_id[tap["id"]], self.view["held"]
        choice = self.find("held", "again") if not discards and self.rng.random() < 0.3 else None
        meaning.was_overtaken |= "Another phone got in first" in held
        meaning.diary.append(held)
        if not re.search(meaning.shows, held) and "orrection" not in held:
            meaning.fault = "HELD WITHOUT ITS CONTENT"
        if held.startswith("Could not be deleted"):
            meaning.excused = "too late to discard"
        elif not choice:
            meaning.excused = "discarded"
        elif re.match("Save it anyway|Add as hand", choice["text"]):
            meaning.promised = tap["held"]["anyway"].removeprefix("shown to you first")
            for later in (self.by_id[tap["id"]] for tap in behind):  # They come after it.
                later.is_done_by = in_any_hand(later.is_done_by)
        self.press(f'#held [value="{"again" if choice else "discard"}"]')

    def finish(self):
        """Has the wifi recover, and deals with all that is left."""
        self.signal = "good"
        for _ in range(200):
            self.evening.clock += 1000
            self.catch_up()
            if not self.look()["url"].startswith(self.at):
                self.load("")
            elif self.view["held"]:
                self.decide_on_held(discards=True)
            elif not (self.view["outbox"] or self.going_on):
                return
        raise AssertionError(f"Phone {self.number} never sent {self.view['outbox']}")
