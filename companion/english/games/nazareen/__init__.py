"""How people talk about Queen Nazareen."""

from companion.english.games.nazareen import claims, held_cards, phrases, results, runs
from companion.english.games.speech import Speech
from companion.english.topics import payments, seats

SPEECH = Speech(
    (*payments.PHRASES, *seats.PHRASES, *phrases.PHRASES),
    (
        seats.joins, seats.leaves, claims.special, claims.coins_claimed, runs.run,
        payments.payment,
        payments.forgiving,
    ),
    results.result,
    held_cards.restate,
)  # fmt: skip
