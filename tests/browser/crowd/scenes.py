"""Where an evening is spent: the table or the group, the screens to visit and the acts on them."""

import json
import re
from itertools import cycle

from tests.browser.crowd import acts
from tests.browser.crowd.any_form import any_form
from tests.browser.crowd.meanings import NAMES
from tests.browser.crowd.outcomes import group_history, table_history
from tests.support import hearts, nazareen

TALLY = "tally: Ann 1, Ben 0, Cat 2, Dan 3, Eve 1"
DAY = "2026-03-14"


class Playing:
    """A table that goes on, with now and then a visit to one of its other screens."""

    history = staticmethod(table_history)
    steps_at_home, steps_away = 50, 30

    def __init__(self, server, rng, is_hearts):
        self.server, self.rng, self.is_hearts = server, rng, is_hearts
        self.key = server.create(self.record())["key"]
        self.at = f"/t/{self.key}"

    def record(self):
        if self.is_hearts:
            return hearts("scores: Ann 15, Ben 6, Cat 4, Dan 1", "target=900")
        return nazareen(TALLY, players=NAMES)

    def tour(self):
        screens = [s for s in acts.SCREENS if s and (s != "/settle" or not self.is_hearts)]
        yield from self.rng.sample(screens, len(screens))
        yield "/again"  # Playing again makes a group, which then has the table's debts.
        yield from cycle(screen for screen in screens if screen != "/settle")

    def acts_on(self, screen):
        return acts.SCREENS.get(screen, [acts.play_again])


class Correcting(Playing):
    """A table with a past to argue about and to correct."""

    steps_at_home, steps_away = 6, 30
    names = NAMES

    def record(self):
        if self.is_hearts:
            revoke = "Ann plays 2C; Ben plays 3D; Cat plays 4C; Dan plays 5C; Dan plays 6C"
            hand = f"{revoke}; 7C 8C 9C\nscores: Ann 15, Ben 6, Cat 4, Dan 1"
            slam = "tally: Ann 13 QS, Ben 0, Cat 0, Dan 0"
            return hearts("\n".join([hand, slam] * 2), "target=900, slam=choose")
        run = "Ben plays TD; Cat plays JD; Dan plays QD; stop; 3C; Ann plays 4C; stop"
        hand = f"{run}; Dan claims QD\ntally: Ann 1, Ben 0, Cat 2, Dan 1, Eve 1"
        late = f"Ann misses JC; Ann claims JC\n{TALLY}"
        rules = "stakes=coins, missed-payments=on"  # The Referee then offers every kind of claim.
        return nazareen(f"{hand}\n{TALLY}\n{late}\nFay joins; Fay leaves", rules, players=NAMES)

    def tour(self):
        if self.is_hearts:
            # A Grand Slam with a choice, and a foul, before a correction takes them away.
            yield from ("/hands/2?view=more", "/rulings?hand=1", "/rulings?hand=3")
            yield "/forgotten-hand/2"
        else:
            # These screens have forms that a few corrections would take away.
            yield from (
                "/claim?hand=3",
                "/hands/1/3C?skipped=1",
                "/hands/1/JD",
                "/hands/1?view=more",
            )
        while True:
            summary = self.server.summary(self.key)
            self.names, last = summary["players"], max(len(summary["hands"]), 1)
            hand = self.rng.randint(1, last)
            page = self.server.request("GET", f"{self.at}/hands/1?view=cards")[1]
            cards = re.findall(r'/hands/1/\w\w(?=")', page) or ["/hands/1"]
            card = self.rng.choice(cards)
            screens = [card, f"{card}?skipped=1", f"{cards[0]}?skipped=1"]
            screens += [f"/hands/{n}?view=more" for n in (1, hand, last)] + [f"/hands/{hand}"]
            screens += [f"/forgotten-hand/{hand}", "/claim", f"/claim?hand={hand}", "/rulings"]
            screens += [f"/rulings?hand={hand}", "/players", "/settings", "/house-rules"]
            screens += ["/menu"] if self.is_hearts else ["/settle", f"/settle/{hand % 5}"]
            yield from self.rng.sample(screens, len(screens))

    def acts_on(self, screen):
        return [any_form] if screen else [any_form, acts.undo]


class InGroup:
    """A group, whose debts a fourth phone keeps adding to."""

    history = staticmethod(group_history)
    steps_at_home, steps_away = 0, 30
    is_hearts = False

    def __init__(self, server, rng):
        self.server, self.rng = server, rng
        self.key = json.loads(server.request("POST", "/api/groups", '{"name": "Fridays"}')[1])[
            "key"
        ]
        self.at, self.api = f"/g/{self.key}", f"/api/groups/{self.key}"
        record = nazareen(f"Ann collects QD; {TALLY}", players=NAMES)
        self.table = json.loads(server.request("POST", f"{self.api}/tables", record)[1])["key"]

    def tour(self):
        while True:
            name, other = self.rng.sample(NAMES, 2)
            loose = self.server.create(nazareen(TALLY, players=NAMES))["key"]
            self.server.enter(self.table, TALLY)
            screens = ["/settle", "/settle", "/history", "/settings", "/new", f"/add?table={loose}"]
            screens += [f"/balance?name={name}", f"/person?name={name}", f"/person?name={other}"]
            tables = json.loads(self.server.request("GET", self.api)[1])["tables"]
            number = 1 + max(table.get("round", 0) for table in tables)
            people = "&".join(f"p={name}" for name in self.rng.sample(NAMES, 4))
            draw = f"/draw?game=queen-nazareen&date={DAY}&round={number}&since=1&{people}"
            yield from (draw, f"/nights/{DAY}")
            yield from self.rng.sample(screens, len(screens))

    def acts_on(self, screen):
        return [any_form] if screen else []


SCENES = {
    "hearts": lambda *setting: Playing(*setting, is_hearts=True),
    "nazareen": lambda *setting: Playing(*setting, is_hearts=False),
    "hearts-corrected": lambda *setting: Correcting(*setting, is_hearts=True),
    "nazareen-corrected": lambda *setting: Correcting(*setting, is_hearts=False),
    "group": InGroup,
}
