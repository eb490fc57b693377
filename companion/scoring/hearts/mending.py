"""Corrections that only Hearts has."""

from dataclasses import replace

from companion.scoring.corrections import Draft
from companion.scoring.entries import Shows
from companion.scoring.entry import Play, Result


def with_result(draft: Draft, result: Result, keep_cards: bool) -> Draft:
    if keep_cards and any(isinstance(entry, Result) for entry in draft.entries):
        return draft.replacing(Result, result)
    rulings = draft.without(Play, Result, Shows).entries
    return replace(draft, entries=(result, *rulings))
