"""How people talk about Hearts."""

from companion.english.games.hearts import near_moons, phrases, results, tricks
from companion.english.games.speech import Speech

SPEECH = Speech(
    phrases.PHRASES,
    (tricks.forfeit, tricks.trick, results.subtracts),
    results.result,
    near_moons.restate,
    results.numbers_in,
)
