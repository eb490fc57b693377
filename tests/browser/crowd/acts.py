"""What an owner may do next. An act yields None to pause, or a control and what it means."""

import re

from companion.scoring.basics.cards import DECK
from tests.browser.crowd.meanings import (
    NAMES,
    Meaning,
    Reseats,
    adds,
    deals_by,
    renames,
    reverses,
    sets,
    strikes,
    voids,
)

CODES = {card.spoken: card.code for card in DECK}


def result(owner):
    owner.press("a[data-mode=result]")
    filled = [player for player, value in owner.look()["tiles"] if value]
    owner.press(*(s for p in filled for s in (f'.tile [name="p{p}"]', "[data-clear]")))
    players = [player for player, value in owner.look()["tiles"] if not value]
    if not (
        owner.hand
        and owner.find("result", text="Save")
        and len(players) == len(owner.view["tiles"])
    ):
        return
    hand, first = owner.hand, (owner.hand + owner.rng.choice([0, 0, 0, 1])) % len(players)
    if owner.is_hearts:
        numbers = {p: 15 if p == first else 11 if p == (first + 1) % 4 else 0 for p in players}
        text = ", ".join(f"{NAMES[p]} {'2 QS' if n == 15 else n}" for p, n in numbers.items())
    else:
        numbers = {p: 0 if p == players[first] else 2 for p in players}
        text = ", ".join(f"{NAMES[p]} {n}" for p, n in numbers.items())
    keys = {p: n or (0 if owner.is_hearts else "out") for p, n in numbers.items()}
    owner.press(*(s for p in keys for s in (f'.tile [name="p{p}"]', f'.keys [value="{keys[p]}"]')))
    seen = owner.view["version"]
    yield None
    listed = ", ".join(rf"{NAMES[p]}\w* {key}" for p, key in keys.items())
    shows = f"(Hand {hand}|The next hand): {listed}"
    meaning = Meaning(
        "result", f"hand {hand}: {text}", adds(f"tally: {text}", hand), shows, seen=seen
    )
    if (save := owner.again("result", text="Save")) and not owner.view["marks"]:
        yield save if [player for player, _ in owner.view["tiles"]] == players else None, meaning


def special(owner):
    card = owner.rng.choice(["QD", "JC"])
    owner.press("a[data-mode=result]")
    owner.look()
    if not owner.find("", f"who-{card}"):
        return
    hand, seen = owner.hand, owner.view["version"]
    owner.press(f'[data-opens="who-{card}"]')
    yield None
    if control := owner.again(f"special-{card}", most=2):
        text = f"{NAMES[int(control['value'])]} collects {card}"
        yield (
            control,
            Meaning("special", f"{text} in {hand}", adds(text, hand), text[:3], seen=seen),
        )


def card(owner):
    if not owner.find("pad") and not owner.find("follow") and not owner.find("opening"):
        owner.press("a[data-mode=cards]")
        yield None
        owner.look()
    if not owner.hand or any(tap["stalls"] for tap in owner.view["outbox"]):
        return  # Its owner waits to see who is next.
    if owner.find("follow") and owner.rng.random() < 0.8:
        control, code = owner.find("follow", most=2), CODES.get(owner.view["nextCard"], r"\w+")
        kind, text = "follow", f"{NAMES[int(control['value'])]} plays {code}"
    elif control := owner.find("stop"):
        kind, text = "stop", "stop"
    elif control := owner.find("opening", most=2):
        kind, text = "opening", f"{control['value'][:3]} plays 2C"
    elif control := owner.find("pad"):
        is_current = not owner.view["outbox"] and owner.view["ownVersion"] <= owner.view["version"]
        named = is_current and re.match("|".join(NAMES), owner.view["prompt"])
        kind, text = "card", f"{named[0] if named else '...'} plays {control['value']}"
    else:
        return
    yield control, Meaning(kind, f"{text} in {owner.hand}", adds(text, owner.hand))


def undo(owner):
    word = owner.rng.choice(["undo", "undo", "redo"])
    if not owner.view["outbox"]:
        # Owners know what they last did, even before the screen shows it.
        known = max(owner.view["version"], owner.view["ownVersion"])
        meaning = Meaning(word, word, reverses(word, known), word.capitalize())
        yield owner.find("undo", word), meaning


def typed(owner):
    owner.press("a[data-mode=type]")
    owner.look()
    who, other = owner.rng.sample(NAMES[:3], 2)
    # Between hands, a card is shown from the hand that is over.
    text, hands = f"{who} shows {owner.rng.choice(DECK).code}", (owner.hand, owner.hand - 1)
    if not owner.is_hearts:
        text, hands = f"{who} pays {other} 1", ()
    yield from _send(
        owner, "type", {"text": text}, Meaning("typed", text, adds(text, *hands), text)
    )


def dealer(owner):
    if owner.find("", "dealers"):
        seen = owner.view["version"]
        owner.press('[data-opens="dealers"]')
        yield None
        if control := owner.again("deals", most=2):
            text = f"{control['value'][:3]} deals"
            yield control, Meaning("dealer", text, adds(text), text[:3], seen=seen)


def tick(owner):
    lines = [
        c for c in owner.view["controls"] if c["form"].startswith("line-") and not c["pending"]
    ]
    if lines:
        control = owner.rng.choice(lines[:2])
        sent = control["hidden"]
        text = f"{NAMES[int(sent['payer'])]} pays {NAMES[int(sent['payee'])]} {sent['coins']}"
        check = adds(text) if sent["do"] == "pay" else strikes(text)
        yield control, Meaning(sent["do"], f"{sent['do']}: {text}", check, sent["coins"], once=True)


def part_payment(owner):
    payer, payee = owner.rng.sample(range(3), 2)
    text = f"{NAMES[payer]} pays {NAMES[payee]} 1"
    meaning = Meaning("part payment", text, adds(text), once=True)
    yield from _send(
        owner, "other-payment", {"payer": payer, "payee": payee, "amount": "1 coin"}, meaning
    )


def setting(owner):
    number = owner.rng.randrange(1, 999)
    name, value = (
        ("coin", f"{number} EUR")
        if number % 2 and not owner.is_hearts
        else ("title", f"Night {number}")
    )
    yield from _send(
        owner, "describe", {name: value}, Meaning(name, value, sets(name, value), value)
    )


def house_rule(owner):
    name, value = (
        ("target", str(owner.rng.randrange(900, 999)))
        if owner.is_hearts
        else ("kiss", owner.rng.choice(["on", "off"]))
    )
    text = f"rules: {name}={value}"
    yield from _send(owner, "options", {f"option-{name}": value}, Meaning("rule", text, adds(text)))


def rename(owner):
    name = f"Dan{owner.rng.randrange(99)}"
    meaning = Meaning("rename", name, renames(3, name), name)
    yield from _send(owner, "rename", {"player": 3, "new-name": name}, meaning)


def seat(owner):
    for text in ("Eve leaves", "Eve joins"):
        if (control := owner.find("seating", text)) and not control["pending"]:
            if "joins" in text and owner.rng.random() < 0.7:
                meaning = Meaning("seat", text, Reseats(text, ()), "Eve", once=True)
                yield from _send(owner, "join", {"newcomer": "Eve"}, meaning)
            else:
                yield control, Meaning("seat", text, Reseats(text, ()), text, once=True)
            return


def fine(owner):
    player = owner.rng.randrange(2)
    text = f"{NAMES[player]} fined 1"
    meaning = Meaning("fine", f"{text} in {owner.hand}", adds(text, owner.hand), once=True)
    yield from _send(owner, "fine", {"player": player, "amount": "1 coin"}, meaning)


def redeal(owner):
    text = f"void hand {owner.hand}"
    if not owner.view["outbox"]:
        owner.press("#fold-misdeal:not([open]) summary")
        owner.look()
        yield owner.find("offers", most=1), Meaning("redeal", text, voids(owner.hand))


def challenge(owner):
    text = "Ann challenges Ben"
    meaning = Meaning("challenge", f"{text} in {owner.hand}", adds(text, owner.hand), once=True)
    yield from _send(owner, "challenge", {"player": 0, "other": 1}, meaning)


def correction(owner):
    player = owner.rng.randrange(4)
    meaning = Meaning("correction", f"{NAMES[player]} dealt hand 1", deals_by(player, 1))
    yield from _send(owner, "dealer", {"player": player}, meaning)


def play_again(owner):
    yield owner.find("again"), Meaning("play again", "play again", None)


def _send(owner, form, values, meaning):
    """Fills a form in, and presses its button a while later."""
    meaning.seen = owner.view["version"]
    is_free = not owner.view["outbox"] or form == "type"
    if is_free and owner.page.evaluate("given => probe.fill(...given)", [form, values]):
        yield None
        yield owner.again(form, most=1), meaning


SCREENS = {
    "": [result, result, special, card, card, card, card, card, undo, undo, typed, dealer],
    "/settle": [tick, tick, tick, part_payment],
    "/settings": [setting],
    "/house-rules": [house_rule],
    "/players": [rename, seat],
    "/rulings": [fine, fine, redeal],
    "/claim": [challenge],
    "/hands/1?view=more": [correction],
}
