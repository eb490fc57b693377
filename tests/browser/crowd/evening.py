"""An evening of three phones: the clock, the wifi and the server's ups and downs."""

import json
import random
from collections import Counter
from functools import cached_property
from itertools import count
from pathlib import Path

from companion.config import Config
from companion.service.services import Services
from companion.storage.schema import open_for_reading
from tests.browser.crowd.outcomes import judge
from tests.browser.crowd.owners import Owner
from tests.browser.crowd.rehearsal import Rehearsal
from tests.browser.crowd.scenes import SCENES
from tests.browser.phones import PAGE_SCRIPTS

WIFI, PROBE = ((Path(__file__).parent / name).read_text() for name in ("wifi.js", "probe.js"))
STEP_MS = 200


class Evening:
    def __init__(self, server, scene, seed):
        self.server, self.rng = server, random.Random(seed)
        self.scene = SCENES[scene](server, self.rng)
        self.meanings, self.clock, self.is_served = [], 0, True
        self.forms_sent = Counter()
        self.news = 0
        """Goes up whenever a waiting poll may have an answer."""

    @property
    def tapped(self):
        return Counter(meaning.kind for meaning in self.meanings)

    @cached_property
    def rehearsal(self):
        return Rehearsal(self.server)

    def play(self, new_phone, taps, leaps=0):
        """Make this many taps that record something, and return their faults and outcomes."""
        owners = [self._seat(number, new_phone, leaps) for number in range(3)]
        restart_at = taps // 2
        for step, screen in zip(count(), self._screens()):
            assert step < 200 * taps, "The owners can find nothing to tap."
            if len(self.meanings) >= taps:
                break
            self.clock += STEP_MS
            if not self.is_served and self.rng.random() < 0.1:
                self.serve(True)
            elif len(self.meanings) >= restart_at:
                self.serve(False)
                restart_at += taps
            self._move(self.rng.choice(owners), screen)
        self.serve(True)
        for owner in owners:
            owner.finish()
            owner.phone.context.close()
        if "rehearsal" in vars(self):
            self.rehearsal.close()
        with open_for_reading(Config(self.server.data)):
            return judge(self.scene.history(Services(), self.scene.key), self.meanings)

    def _screens(self):
        """Everyone goes to one screen together, so that they get in each other's way."""
        tour = self.scene.tour()
        while True:
            yield from [""] * self.scene.steps_at_home
            self.serve(True)
            self.news += 1
            yield from [next(tour)] * self.scene.steps_away

    def _seat(self, number, new_phone, leaps):
        # These owners aim in no time, and so would miss a dialog that is still sliding in.
        owner = Owner(number, new_phone(self.server, reduced_motion="reduce"), self)
        settings = json.dumps({"seed": self.rng.randrange(1, 10**9), "leaps": leaps})
        owner.phone.context.add_init_script(f"{PAGE_SCRIPTS}{WIFI}startWifi({settings});{PROBE}")
        owner.load("")
        return owner

    def serve(self, is_served):
        if is_served != self.is_served:
            (self.server.start if is_served else self.server.kill)()
            self.is_served, self.news = is_served, self.news + 1

    def _move(self, owner, screen):
        chance = self.rng.random()
        if chance < (0.012 if owner.signal == "poor" else 0.08):
            owner.catch_up()
            cut = self.rng.choice(["off", "off", "dead"])
            owner.signal = cut if owner.signal == "poor" else "poor"
        elif chance > 0.99 and owner.can_load and not owner.finger:
            owner.load(screen)
        else:
            owner.step(screen)
