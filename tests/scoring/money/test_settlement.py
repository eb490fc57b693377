from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from companion.scoring.money.ledger import Ledger
from companion.scoring.money.settlement import Payment, fewest_payments
from tests.support import nazareen, scored


def balances(most, size):
    others = st.lists(st.integers(-size, size), min_size=1, max_size=most - 1)
    return others.map(lambda owed: (*owed, -sum(owed)))


@cache
def brute_force(owed):
    """Try passing the first open balance to every player on the other side."""
    first, *rest = [n for n in owed if n] or [0]
    moves = (
        sorted([*rest[:i], n + first, *rest[i + 1 :]]) for i, n in enumerate(rest) if n * first < 0
    )
    return 1 + min(brute_force(tuple(move)) for move in moves) if first else 0


def paid(ledger, payments):
    for payment in payments:
        assert 0 < payment.coins <= min(-ledger.owed[payment.payer], ledger.owed[payment.payee])
        ledger = ledger.pay(payment)
    return ledger


@given(balances(12, 6) | balances(9, 40))
def test_the_list_clears_every_debt_in_the_fewest_payments(owed):
    plan = fewest_payments(owed)
    assert not any(paid(Ledger(owed), plan).owed)
    assert len(plan) == brute_force(owed)


@given(balances(24, 12), st.randoms(use_true_random=False))
def test_paying_all_or_part_of_a_line_changes_only_that_line(owed, rng):
    ledger = Ledger(owed)
    while due := ledger.settlement.due:
        line = rng.choice(due)
        coins = rng.choice([line.coins, rng.randint(1, line.coins)])
        ledger = paid(ledger, [line._replace(coins=coins)])
        expected = (d._replace(coins=d.coins - coins) if d == line else d for d in due)
        assert ledger.settlement.due == tuple(d for d in expected if d.coins)
    assert not any(ledger.owed)


@given(balances(8, 12), st.randoms(use_true_random=False))
def test_a_list_is_called_the_fewest_exactly_when_it_is(owed, rng):
    ledger = Ledger(owed)
    while due := ledger.settlement.due:
        assert ledger.settlement.is_fewest == (len(due) == brute_force(ledger.owed))
        ledger = ledger.pay(rng.choice(due)._replace(coins=1))


def test_a_part_payment_leaves_the_other_lines_as_they_were():
    mum, gran, steven, dad, stephen = range(5)
    before = Ledger((-26, 12, 9, 11, -6))
    assert Payment(mum, gran, 12) in before.settlement.due
    after = before.pay(Payment(mum, gran, 5)).settlement.due
    assert {*after} ^ {*before.settlement.due} == {Payment(mum, gran, 12), Payment(mum, gran, 7)}
    assert {line.payee for line in after} == {gran, steven, dad}
    assert {line.payer for line in after} == {mum, stephen}


def test_the_list_stays_through_any_number_of_part_payments():
    ledger = Ledger((-50000, -30000, -4000, 20000, 33000, 31000))
    lines = [line[:3] for line in ledger.settlement.lines]
    for turn in range(900):
        ledger = ledger.pay(Payment(*lines[turn % len(lines)][:2], 1))
    assert [line[:3] for line in ledger.settlement.lines] == lines


def test_a_payment_that_is_not_on_the_list_makes_a_new_one():
    ledger = Ledger((-5, -3, 5, 3)).pay(Payment(0, 3, 2))
    assert ledger.settlement.due == fewest_payments((-3, -3, 5, 1))


def test_after_very_many_new_lists_the_next_still_clears_every_debt():
    ledger = Ledger((-5000, -3000, 5000, 3000))
    for turn in range(500):
        ledger = ledger.pay(Payment(turn % 2, 3 - turn % 2, 1))
    assert not any(paid(ledger, ledger.settlement.due).owed)


def test_beyond_16_open_balances_the_list_is_not_promised_to_be_shortest():
    def is_fewest(guests):
        body = "\n".join(f"P{n} joins, P{n} pays Ann {n + 1}, P{n} leaves" for n in range(guests))
        return scored(nazareen(body))["settlement_is_fewest"]

    assert (is_fewest(15), is_fewest(16)) == (True, False)
