"""Playing cards. The ace has rank 14 here, and each game decides whether it is high or low."""

from typing import NamedTuple

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
CLUBS, DIAMONDS, SPADES, HEARTS = SUITS = ("C", "D", "S", "H")

RANK_LETTERS = {n: str(n) for n in range(2, 11)} | {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A"}
RANK_NAMES = {
    2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine",
    10: "ten", JACK: "jack", QUEEN: "queen", KING: "king", ACE: "ace",
}  # fmt: skip
SUIT_SYMBOLS = {CLUBS: "♣", DIAMONDS: "♦", SPADES: "♠", HEARTS: "♥"}
SUIT_NAMES = {CLUBS: "club", DIAMONDS: "diamond", SPADES: "spade", HEARTS: "heart"}


class Card(NamedTuple):
    """One of the 52 playing cards. `str` gives the form that screens show, such as `10♦`."""

    rank: int
    suit: str

    @property
    def code(self) -> str:
        """The card as a record writes it: `10D`."""
        return RANK_LETTERS[self.rank] + self.suit

    @property
    def spoken(self) -> str:
        """The card as it is said: `ten of diamonds`."""
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}s"

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + SUIT_SYMBOLS[self.suit]


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANK_LETTERS)
BY_CODE = {card.code: card for card in DECK}
