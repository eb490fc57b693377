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
def test_the_list_stays_fixed_when_paid_in_any_order(owed, rng):
    ledger = Ledger(owed)
    lines = ledger.settlement().lines
    due = rng.sample(lines, len(lines))
    while due:
        ledger = paid(ledger, [due.pop()])
        assert (ledger.settlement().lines, set(ledger.settlement().due)) == (lines, set(due))


def test_the_list_stays_fixed_after_any_number_of_earlier_payments():
    ledger = paid(Ledger((-500, -300, -40, 200, 330, 310)), [Payment(0, 3, 1)] * 150)
    lines = ledger.settlement().lines
    for line in lines:
        ledger = ledger.pay(line)
        assert ledger.settlement().lines == lines


def test_a_part_payment_makes_a_new_list():
    assert Ledger((-5, 5)).pay(Payment(0, 1, 2)).settlement().lines == (Payment(0, 1, 3),)


@given(balances(10, 30), st.integers(0, 9))
def test_one_player_can_settle_alone(owed, seat):
    player = seat % len(owed)
    payments = Ledger(owed).settle_alone(player)
    assert all(player in (payment.payer, payment.payee) for payment in payments)
    assert paid(Ledger(owed), payments).owed[player] == 0


def test_beyond_16_open_balances_the_list_is_not_promised_to_be_shortest():
    def is_fewest(guests):
        body = "\n".join(f"P{n} joins, P{n} pays Ann {n + 1}, P{n} leaves" for n in range(guests))
        return scored(nazareen(body))["settlement_is_fewest"]

    assert (is_fewest(15), is_fewest(16)) == (True, False)
