"""Random histories of a group, after each step of which everything agrees with a plain ledger."""

import csv
import html
import random
import re
from collections import Counter

import pytest

from companion.scoring.log.corrections import correct_hand
from companion.scoring.log.drafts import OldHand
from tests.plain_ledger import Paid, PlainLedger, PlainTable, Sheet
from tests.processes import tables_of
from tests.scoring.money.test_settlement import brute_force
from tests.support import nazareen, quick_then_soak
from tests.web.club import Club
from tests.web.visitor import text_of, words

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]
WEIGHTS = {
    "start": 2, "hand": 7, "correct": 2, "pay_line": 9, "pay_anyone": 1, "take_back": 2, "join": 2,
    "undo": 3, "redo": 3, "rename": 3, "rename_at_table": 3, "merge": 1, "unmerge": 1,
    "settle_for": 1, "take_out": 1, "add_back": 2,
}  # fmt: skip


class History:
    """Does each thing to the app and to the plain ledger. An act gives False if it cannot."""

    def __init__(self, app, visitor, seed):
        self.app, self.visitor, self.rng = app, visitor, random.Random(seed)
        self.club, self.plain, self.merges = Club(visitor), PlainLedger(), {}
        self.lines, self.paid_on_list = [], None
        self.start()

    def table(self, is_in_group=True):
        tables = [table for table in self.plain.tables if table.is_in_group == is_in_group]
        if table := tables and self.rng.choice(tables):
            self.visitor.go_to(f"/t/{table.key}")
        return table

    def is_free(self, name):
        return all(person.name != name for person in self.plain.people)

    def is_in_family(self, *people):
        return any(person in pair for pair in self.plain.settlings for person in people)

    def post(self, screen, **form):
        form["version"] = self.club.get()["version"]
        answer = self.visitor.agree(self.visitor.post(self.club.at + screen, form))
        assert answer.headers["Tap-Outcome"] == "recorded", words(answer)
        return int(answer.headers["Tap-Version"])

    def tally(self, names):
        cards = [0, *(self.rng.randint(1, 5) for _ in names[1:])]
        self.rng.shuffle(cards)
        return tuple(cards), "tally: " + ", ".join(map("{} {}".format, names, cards))

    def start(self):
        names = tuple(self.rng.sample(NAMES, self.rng.randint(4, 5)))
        sheet = Sheet(names, tuple(map(self.plain.called, names)))
        self.plain.tables.append(
            PlainTable(self.club.add(nazareen(players=names)).json["key"], [sheet])
        )

    def hand(self):
        table = self.table()
        cards, text = self.tally(table.sheet.names)
        self.visitor.enter(text)
        table.change(hands=(*table.sheet.hands, cards))

    def correct(self):
        if not (hands := list((table := self.table()).sheet.hands)):
            return False
        index, tables = self.rng.randrange(len(hands)), tables_of(self.app)
        was = hands[index]
        hands[index], text = self.tally(table.sheet.names[: len(was)])
        if hands[index] == was:
            return False
        old = OldHand((opened := tables.open(table.key)).log.book, index + 1)
        action = correct_hand(old, old.read(text)).correction().action
        tables.act(opened, None, lambda _: action)
        return table.change(hands=tuple(hands))

    def pay_line(self):
        if not self.lines:
            return False
        payer, payee, coins = self.rng.choice(self.lines)
        self.paid_on_list = payer, payee, self.rng.choice([coins, self.rng.randint(1, coins)])
        return self.pay(*self.paid_on_list)

    def pay_anyone(self):
        payer, payee = self.rng.sample(self.plain.people, 2)
        heads = tuple(self.plain.parents.get(person, person) for person in (payer, payee))
        if any(line[:2] == heads for line in self.lines):
            return False
        return self.pay(payer, payee, self.rng.randint(1, 6))

    def pay(self, payer, payee, coins):
        """Pays or forgives at a table that has both people, or else by the API or by a form."""
        is_forgiven, way, table = self.rng.random() < 0.25, self.rng.random(), self.table()
        paid = self.plain.with_family(Paid(payer, payee, coins, is_forgiven))
        seated = [person.now for person in table.sheet.people]
        if way < 0.5 and payer in seated and payee in seated:
            paid = paid._replace(payer=seated.index(payer), payee=seated.index(payee))
            one, other = (table.sheet.names[seat] for seat in paid[:2])
            self.visitor.enter(
                f"{other} forgives {one} {coins}" if is_forgiven else f"{one} pays {other} {coins}"
            )
            return table.change(payments=(*table.sheet.payments, paid))
        if way < 0.75:
            version = self.club.pay(payer.name, payee.name, coins, forgiven=is_forgiven).json[
                "version"
            ]
        else:
            form = {"payer": payer.name, "payee": payee.name, "amount": f"{coins} coins"}
            version = self.post("/settle", do="pay", forgiven="yes" * is_forgiven, **form)
        return self.plain.payments.update({version: paid})

    def take_back(self):
        versions = [*self.plain.payments]
        if not versions:
            return False
        self.post("/history", do="take-back", event=(version := self.rng.choice(versions)))
        return bool(self.plain.payments.pop(version))

    def join(self):
        sheet, name = (table := self.table()).sheet, self.rng.choice(NAMES)
        if name in sheet.names:
            return False
        people = (*sheet.people, self.plain.called(name))
        self.visitor.enter(f"{name} joins")
        return table.change(names=(*sheet.names, name), people=people)

    def undo(self):
        if len((table := self.table()).done) < 2:
            return False
        table.undone.append(table.done.pop())
        self.visitor.enter("undo")
        return self.follow_rename(table, table.undone[-1])

    def redo(self):
        if not (table := self.table()).undone:
            return False
        sheet = table.undone.pop()
        if len(sheet.payments) > len(table.sheet.payments):  # The payment is made anew.
            *earlier, paid = sheet.payments
            people = (sheet.people[seat].now for seat in paid[:2])
            moves = self.plain.with_family(Paid(*people, *paid[2:4])).taken_over
            again = paid._replace(taken_over=moves)
            sheet = sheet._replace(payments=(*earlier, again))
            table.undone[:] = [
                later._replace(payments=(*earlier, again, *later.payments[len(earlier) + 1 :]))
                for later in table.undone
            ]
        table.done.append(sheet)
        self.visitor.enter("redo")
        return self.follow_rename(table, table.done[-2])

    def rename(self):
        if not self.is_free(name := self.rng.choice([*NAMES, "Ida", "Jo", "Kit", "Lou"])):
            return False
        person = self.rng.choice(self.plain.people)
        self.post(f"/person?name={person.name}", do="rename", who=person.name, new_name=name)
        person.rename(name)
        return True

    def rename_at_table(self):
        sheet, name = (table := self.table()).sheet, self.rng.choice([*NAMES, "Ida", "Jo"])
        if name in sheet.names:
            return False
        seat, people = self.rng.randrange(len(sheet.names)), list(sheet.people)
        page = self.visitor.tap("/players", do="rename", player=seat, **{"new-name": name})
        if page.headers["Tap-Outcome"] == "asked":
            is_same = "still counts" in page.text and self.rng.random() < 0.5
            self.visitor.press(page, "still counts" if is_same else "no longer for")
            people[seat] = people[seat] if is_same else self.plain.called(name)
        table.change(names=(*sheet.names[:seat], name, *sheet.names[seat + 1 :]), people=(*people,))
        return self.follow_rename(table, sheet)

    def follow_rename(self, table, before):
        """Someone whom the group knows only by one seat takes the name that the seat is given."""
        seats = [person.now for sheet in self.plain.sheets for person in sheet.people]
        paying = [
            p.now
            for paid in self.plain.payments.values()
            for m in (paid, *paid.taken_over)
            for p in m[:2]
        ]
        for old, new, was, is_now in zip(
            before.names, *table.sheet[:1], before.people, table.sheet.people, strict=False
        ):
            person = was.now
            is_only_here = was is is_now and seats.count(person) == 1 and person not in paying
            if (
                is_only_here
                and person.name == old != new
                and all(p.name != new for p in self.plain.people)
            ):
                person.rename(new)

    def merge(self):
        person, into = self.rng.sample(self.plain.people, 2)
        if self.is_in_family(person, into):
            return False
        version = self.post(
            f"/person?name={into.name}", do="merge", who=person.name, into=into.name
        )
        person.merged_into, self.merges[version] = into, person
        return True

    def unmerge(self):
        if not self.merges:
            return False
        person = self.merges[version := self.rng.choice([*self.merges])]
        self.post("/history", do="take-back", event=version)
        person.merged_into = None
        return bool(self.merges.pop(version))

    def settle_for(self):
        child, parent = self.rng.sample(self.plain.people, 2)
        if self.is_in_family(child, parent):
            return False
        self.post("/settle", do="settle-for", who=child.name, by=parent.name)
        return self.plain.settlings.append((child, parent))

    def take_out(self):
        if len(self.plain.sheets) < 2:
            return False
        self.table().is_in_group = False
        return self.visitor.press("/settings", "take it out")

    def add_back(self):
        if not (table := self.table(is_in_group=False)):
            return False
        table.is_in_group = True
        return self.club.press(f"/add?table={table.key}", "Add")

    def untangle_names(self):
        """Someone who has come back to a name that is in use is given a new one."""
        seen = Counter()
        for person in sorted(self.plain.people, key=lambda person: -person.named_at):
            seen[person.name] += 1
            if seen[person.name] > 1:
                who, name = f"{person.name} ({seen[person.name]})", f"P{person.named_at}"
                self.post(f"/person?name={person.name}", do="rename", who=who, new_name=name)
                person.rename(name)
                return self.untangle_names()
        return None


def said(coins):
    return f"{abs(coins)} coin{'s' * (abs(coins) != 1)}"


def balance(coins):
    return f"{'is owed' if coins > 0 else 'owes'} {said(coins)}" if coins else "owes nothing"


def lines_on(page):
    """The lines of a list that are still to be ticked."""
    lines = re.findall(r'<button class="payment" .*?</button>', page.text, re.DOTALL)
    found = (re.match(r"(\w+) pays (\w+) (\d+)", text_of(line)).groups() for line in lines)
    return [(payer, payee, int(coins)) for payer, payee, coins in found]


def message_on(page):
    found = re.search(r"<textarea[^>]*>(.*?)</textarea>", page.text, re.DOTALL)
    return html.unescape(found[1]) if found else ""


def lines_in(text):
    return [
        (a, b, int(coins))
        for a, b, coins in re.findall(r"([A-Z][a-z\d]+) pays (\w+) (\d+) coin", text)
    ]


def rows_of(file):
    return list(csv.reader(file.text.splitlines()))[1:]


def check_balances_and_payments(club, plain):
    group, owed = club.get(), plain.owed
    assert group["owed"] == {person.name: owed[person] for person in plain.people}
    for name, figures in group["standings"]["queen-nazareen"].items():
        assert figures["coins"] == plain.won[plain.called(name)]
    made = [(a.now.name, b.now.name, *rest) for a, b, *rest, _ in plain.made if a.now != b.now]
    listed = [(p["from"], p["to"], p["coins"], p["forgiven"]) for p in group["payments"]]
    assert Counter(listed) == Counter(made)
    paid = Counter(payment[:3] for payment in made if not payment[3])
    assert Counter((a, b, int(n)) for _, _, a, b, n in rows_of(club.page("/payments.csv"))) == paid
    history = re.findall(
        r"<p>(\w+) (pays|lets) (\w+) (?:off )?(\d+) coins?\. <", club.page("/history").text
    )
    assert Counter(
        (a, b, int(n), False) if verb == "pays" else (b, a, int(n), True)
        for a, verb, b, n in history
    ) == Counter(made)


def check_pages(history, lines):
    club, plain, visitor = history.club, history.plain, history.visitor
    settle, parents, owed, family = (
        club.page("/settle"),
        plain.parents,
        plain.owed,
        plain.family_owed,
    )
    assert lines_on(settle) == lines_in(message_on(settle)) == lines
    to_go = f"{len(lines)} payment{'s' * (len(lines) > 1)} to go" if lines else "All square"
    assert to_go in words(club.page())
    balances = {p: owed[p] if p in parents else family.get(p, 0) for p in plain.people}
    for person, coins in balances.items():
        name, page = person.name, club.page(f"/balance?name={person.name}")
        assert f"{name} {balance(coins)}" in words(settle)
        own = [line for line in lines if name in line[:2]]
        assert lines_on(page) == own
        steps = [
            f"pay {b} {said(n)}" if a == name else f"get {said(n)} from {a}" for a, b, n in own
        ]
        assert not coins or all(part in message_on(page) for part in (balance(coins), *steps))
    table = history.table()
    assert lines_in(message_on(visitor.get(f"{visitor.at}/scores"))) == lines
    file = visitor.get(f"{visitor.at}/files/settlement.csv")
    assert [(a, b, int(n)) for a, b, n in rows_of(file)] == lines
    players, seat = visitor.read("/players"), history.rng.randrange(len(table.sheet.names))
    for name, person in zip(table.sheet.names, table.sheet.people, strict=True):
        assert f"{name} {balance(balances[person.now])}" in players
    name = table.sheet.people[seat].now.name
    assert lines_in(visitor.read(f"/settle/{seat}")) == [line for line in lines if name in line[:2]]


def check_list(history, act, family_before):
    """Paying a line changes only that line. A new hand makes the shortest list."""
    plain, before, left = history.plain, history.lines, Counter(history.plain.family_owed)
    lines = [tuple(line.values()) for line in history.club.get()["settlement"]]
    history.lines = [(plain.called(payer), plain.called(payee), n) for payer, payee, n in lines]
    for payer, payee, coins in history.lines:
        left.update({payer: coins, payee: -coins})
    assert not any(left.values())
    if act == "pay_line":
        *pair, coins = history.paid_on_list
        after = ((a, b, n - coins * ([a, b] == pair)) for a, b, n in before)
        assert history.lines == [line for line in after if line[2]]
    elif act in ("hand", "correct", "pay_anyone") and plain.family_owed != family_before:
        assert len(lines) == brute_force(tuple(plain.family_owed.values()))
    elif act in ("rename", "join", "start") and plain.family_owed == family_before:
        assert history.lines == before
    return lines


@pytest.mark.parametrize("seed", quick_then_soak(range(20), 1))
def test_every_page_message_and_file_agrees_with_a_plain_ledger(app, visitor, seed):
    history, done = History(app, visitor, seed), []
    while len(done) < 60:
        [act] = history.rng.choices([*WEIGHTS], [*WEIGHTS.values()])
        family = history.plain.family_owed
        if getattr(history, act)() is False:
            continue
        done.append(act)
        history.untangle_names()
        check_balances_and_payments(history.club, history.plain)
        check_pages(history, check_list(history, act, family))
