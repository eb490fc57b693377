"""Random seasons of one group."""

import random
import uuid
from contextlib import suppress
from dataclasses import replace
from datetime import date

from companion import Refusal
from companion.files import read_book
from companion.scoring.groups import decisions
from companion.scoring.groups.actions import NameGroup, Retire, SettleFor
from companion.scoring.groups.debts import Debts
from companion.scoring.log.decisions import enter_text
from companion.scoring.money.settlement import Payment
from companion.service.group_writes import GroupChange
from companion.service.logs import Request
from tests.evenings import some_proposal, some_text
from tests.processes import groups_of, tables_of
from tests.support import hearts, nazareen

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus"]


class Season:
    def __init__(self, app, seed):
        self.move_to(app)
        self.rng = random.Random(seed)
        self.key = self.groups.create(NameGroup("Fridays")).key

    def move_to(self, app):
        """Goes on in another app, which must have the group."""
        self.service, self.groups = tables_of(app), groups_of(app)

    @property
    def link(self):
        return self.groups.open(self.key)

    def play(self, steps):
        acts = [self.start, self.pay, self.tick, self.rename, self.take_back, self.remove]
        acts += [self.settle_for, self.retire, self.enter, self.correct]
        self.start()
        for act in self.rng.choices(acts, [4, 3, 3, 2, 2, 1, 1, 1, 30, 8], k=steps):
            with suppress(Refusal):
                if act == self.start or self.link.tables:
                    act()
            yield act.__name__

    def _act(self, action):
        return self.groups.act(
            self.link, Request(uuid.uuid4().hex, None, ""), lambda _: [GroupChange(action)]
        ).version

    def _table(self):
        return self.service.open(self.link.table_key(self.rng.choice(sorted(self.link.tables))))

    def _two(self):
        return self.rng.sample(range(len(self.link.group.names)), 2)

    def start(self):
        game, rules = self.rng.choice(
            [(hearts, "target=30"), (nazareen, ""), (nazareen, "stakes=coins")]
        )
        book = read_book(game("", rules, self.rng.sample(NAMES, self.rng.randint(4, 5))))
        self.groups.start_table(self.link, book, date(2026, 3, self.rng.randint(1, 9)))

    def enter(self):
        table = self._table()
        text = some_text(self.rng, table.log.table)
        self.service.act(
            table, Request(uuid.uuid4().hex, None, ""), lambda now: enter_text(now.log, text)
        )

    def correct(self):
        if (table := self._table()).log.table.hands:
            proposal = replace(
                some_proposal(self.rng, table.log), keep_rulings=True, keep_later=True
            )
            action = proposal.correction().action
            self.service.act(table, Request(uuid.uuid4().hex, None, ""), lambda _: action)

    def pay(self, payment=None):
        payment = payment or Payment(*self._two(), self.rng.randint(1, 9))
        self._act(Debts(self.link.group).pay(payment, date(2026, 3, 9), self.rng.random() < 0.2))

    def tick(self):
        if due := Debts(self.link.group).settlement.due:
            self.pay(self.rng.choice(due))

    def rename(self):
        group, (one, other) = self.link.group, self._two()
        if self.rng.random() < 0.5:
            action = decisions.merge_people(group, one, other)
        else:
            action = decisions.rename_person(group, one, self.rng.choice([*NAMES, "Hal", "Ida"]))
        self._act(action)

    def take_back(self):
        group = self.link.group
        self._act(decisions.take_back(group, self.rng.choice(group.events).version))

    def remove(self):
        self.groups.remove_table(self._table(), delete=self.rng.random() < 0.5)

    def settle_for(self):
        one, other = (self.link.group.roster.ids[person] for person in self._two())
        self._act(SettleFor((one,), self.rng.choice([other, other, None])))

    def retire(self):
        self._act(Retire(self.rng.choice(self.link.group.roster.ids), self.rng.random() < 0.7))
