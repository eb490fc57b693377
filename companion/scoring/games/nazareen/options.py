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
        "Missed payments",
        "Q♦ and J♣ pay only if they are claimed before the next card is played.",
        OFF_OR_ON,
    ),
    Option(
        "kiss",
        "The Kiss",
        "The Knave Knocker kisses the Queen Nazareen. It is announced, and no coins move.",
        OFF_OR_ON,
    ),
    Option(
        "stakes",
        "Stakes",
        "Let debts build up until the end, or hand real coins over on the spot.",
        {"tab": "On a tab", "coins": "Real coins"},
        fixed=True,
    ),
)


def real_coins(options: Options) -> bool:
    """Whether coins change hands at once, instead of being kept on a tab."""
    return options["stakes"] == "coins"
