"""Judging claims for a special card or for coins. The first rule that fits gives the verdict."""

from companion.scoring.claims import REJECTED, UNPROVEN, UPHELD, Claim, Verdict
from companion.scoring.names import Player
from companion.scoring.nazareen.hand import NazareenHand
from companion.scoring.nazareen.options import SPECIAL_COINS
from companion.scoring.promises import Sighting
from companion.scoring.table import Table
from companion.scoring.words import counted


def judge_card(table: Table[NazareenHand], claimed: Sighting, said_in_time: bool) -> Verdict:
    hand, (player, card, _) = table.latest_hand(), claimed
    name, played_by = table.names[player], hand.evidence.played_by(card)
    if played_by is None:
        return _judge_unrecorded(table, claimed)
    play = (Sighting(played_by, card),)
    if played_by != player:
        return Verdict(REJECTED, "not-yours", f"{table.names[played_by]} played {card}.", play)
    if card in hand.paid:
        return Verdict(REJECTED, "already-paid", f"{name} has been paid for {card}.", play)
    pay = f"Each other player pays {SPECIAL_COINS[card]}."
    if said_in_time:
        return Verdict(UPHELD, "allowed", f"The table agrees that it was said in time. {pay}", play)
    if hand.window_open(card):
        return Verdict(UPHELD, "in-time", f"No card had followed {card}. {pay}", play)
    if card in hand.missed:
        return Verdict(REJECTED, "late", f"{name} was recorded as having missed {card}.", play)
    recorded = hand.evidence.recorded
    if later := recorded[recorded.index(claimed) + 1 :]:
        why = f"{table.names[later[0].player]} had already played {later[0].card}."
        return Verdict(REJECTED, "late", why, (claimed, later[0]))
    return Verdict(REJECTED, "late", f"The tally had already ended hand {hand.number}.", play)


def _judge_unrecorded(table: Table[NazareenHand], claimed: Sighting) -> Verdict:
    hand, before, card = table.latest_hand(), table.hand_before, claimed.card
    if before and claimed in before.unpaid_specials:
        why = f"{card} was played in hand {before.number}, and hand {hand.number} had begun."
        return Verdict(
            REJECTED, "late", why, (claimed, *hand.evidence.recorded[:1]), about_hand_before=True
        )
    if not hand.followed:
        why = f"Hand {hand.number} was not followed card by card, and {card} was not recorded."
        return Verdict(UNPROVEN, "not-recorded", why)
    return Verdict(REJECTED, "not-played", f"Nobody has played {card} in hand {hand.number}.")


def judge_coins(table: Table[NazareenHand], payer: Player, payee: Player, coins: int) -> Verdict:
    hand = table.latest_hand()
    pays = sum(c.coins for c in hand.charges if (c.payer, c.payee) == (payer, payee))
    claimed = hand.claimed_coins.get((payer, payee), 0)
    why = (
        f"In hand {hand.number}, {table.names[payer]} pays {table.names[payee]}"
        f" {counted(pays, 'coin')}{f', {claimed} of them already claimed' if claimed else ''}."
    )
    if pays - claimed < coins:
        return Verdict(REJECTED, "not-due", why)
    if hand.options["stakes"] == "tab":
        return Verdict(REJECTED, "on-tab", f"{why} That is on the tab already.")
    return Verdict(UPHELD, "due", f"{why} The claim becomes a debt.")


def awaiting_claim(hand: NazareenHand) -> list[Sighting]:
    """The unpaid special cards that their players have neither missed nor been refused."""
    unpaid = [play for play in hand.unpaid_specials if play.card not in hand.missed]
    if not unpaid:
        return []
    late = (claim for claim in hand.judged_claims if claim.verdict.reason == "late")
    refused = {claim.card for claim in late if not claim.verdict.about_hand_before}
    return [play for play in unpaid if hand.window_open(play.card) or play.card not in refused]


def remedy_for(table: Table[NazareenHand], claim: Claim) -> str | None:
    """What the table may still do about a verdict: `allow`, `allow-before` or `add-card`."""
    verdict, latest = claim.verdict, table.latest_hand()
    if claim.card is None:
        return None
    hand = table.hand_before if verdict.about_hand_before else latest
    if (
        verdict.reason == "late"
        and hand
        and Sighting(claim.player, claim.card) in hand.unpaid_specials
    ):
        return "allow-before" if verdict.about_hand_before else "allow"
    unrecorded = latest.evidence.played_by(claim.card) is None
    return "add-card" if verdict.reason == "not-recorded" and unrecorded else None
