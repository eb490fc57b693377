"""Random seasons of one group, beside a plain account of who is who."""

import random
import uuid
from collections import Counter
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
        self.diary = []
        """Tables, payments and renames in order, each as its kind, version and content."""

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

    def _strike(self, version):
        self.diary = [entry for entry in self.diary if entry[1] != version]

    def _table(self):
        return self.service.open(self.link.table_key(self.rng.choice(sorted(self.link.tables))))

    def _two(self):
        return self.rng.sample(range(len(self.link.group.names)), 2)

    def start(self):
        game, rules = self.rng.choice(
            [(hearts, "target=30"), (nazareen, ""), (nazareen, "stakes=coins")]
        )
        book = read_book(game("", rules, self.rng.sample(NAMES, self.rng.randint(4, 5))))
        table = self.groups.start_table(self.link, book, date(2026, 3, self.rng.randint(1, 9)))
        self.diary.append(("table", table.head.number, table.key))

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
        action = Debts(self.link.group).pay(
            payment or Payment(*self._two(), self.rng.randint(1, 9))
        )
        self.diary.append(("pay", self._act(action), [action.transfer, *action.on_behalf]))

    def tick(self):
        if (before := Debts(self.link.group).settlement).due:
            self.pay(self.rng.choice(before.due))
            assert Debts(self.link.group).settlement.lines == before.lines

    def rename(self):
        group, (one, other) = self.link.group, self._two()
        if self.rng.random() < 0.5:
            action = decisions.merge_people(group, one, other)
        else:
            action = decisions.rename_person(group, one, self.rng.choice([*NAMES, "Hal", "Ida"]))
        self.diary.append(("rename", self._act(action), (action.old, action.new)))

    def take_back(self):
        version = self.rng.choice(self.diary)[1]
        self._act(decisions.take_back(self.link.group, version))
        self._strike(version)

    def remove(self):
        table = self._table()
        self.groups.remove_table(table, delete=self.rng.random() < 0.5)
        self._strike(table.head.number)

    def settle_for(self):
        one, other = (self.link.group.names[person] for person in self._two())
        self._act(SettleFor(one, self.rng.choice([other, other, None])))

    def retire(self):
        self._act(Retire(self.rng.choice(self.link.group.names), self.rng.random() < 0.7))

    def by_hand(self, read):
        """Adds up what `read` gives for each table, and for debts the payments, name by name."""
        sums = Counter()
        for kind, _, content in self.diary:
            if kind == "table":
                sums.update(read(self.service.open(content).log.book))
            elif kind == "rename":
                moved = sums.pop(content[0], 0)
                sums[content[1]] += moved
            elif read.__name__ == "owed":
                for payer, payee, coins in content:
                    sums[payer] += coins
                    sums[payee] -= coins
        return {name: number for name, number in sums.items() if number}
