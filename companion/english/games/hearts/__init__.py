"""How people talk about Hearts."""

from companion.english.games.hearts import ending, near_moons, phrases, results, tricks
from companion.english.games.speech import Speech

SPEECH = Speech(
    (*phrases.PHRASES, *ending.PHRASES),
    (tricks.forfeit, tricks.trick, results.subtracts, ending.finish_now, ending.number_of_hands),
    results.result,
    near_moons.restate,
    results.numbers_in,
)
