"""The special cards and options of Queen Nazareen."""

from companion.scoring.basics.cards import CLUBS, DIAMONDS, JACK, QUEEN, Card
from companion.scoring.basics.options import OFF_OR_ON, Option, Options

CARDS_EACH = 5

QUEEN_NAZAREEN = Card(QUEEN, DIAMONDS)
KNAVE_KNOCKER = Card(JACK, CLUBS)
SPECIAL_COINS = {QUEEN_NAZAREEN: 3, KNAVE_KNOCKER: 2}
SPECIAL_NAMES = {QUEEN_NAZAREEN: "Queen Nazareen", KNAVE_KNOCKER: "Knave Knocker"}

OPTIONS = (
    Option(
        "missed-payments",
        "Claim it or lose it",
        "Q♦ and J♣ pay only if their player calls out the card before the next one is played.",
        OFF_OR_ON,
    ),
    Option(
        "kiss",
        "The Kiss",
        "Whoever plays J♣ may kiss whoever plays Q♦. No coins move, and anyone may say no.",
        OFF_OR_ON,
    ),
    Option(
        "stakes",
        "Paying",
        "The app can keep a tab to pay at the end, or you can hand coins over as you go.",
        {"tab": "At the end", "coins": "As we go"},
        fixed=True,
    ),
)


def real_coins(options: Options) -> bool:
    """Whether coins change hands at once, instead of being kept on a tab."""
    return options["stakes"] == "coins"
