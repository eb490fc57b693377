"""An act for every form that has none of its own: fill it in at random, and press a button."""

from tests.browser.crowd.meanings import Meaning

HEARTS = ([15, 11, 0, 0], [14, 6, 6, 0], [13, 5, 8, 0])


def any_form(owner):
    if owner.view["outbox"] or owner.view["ownVersion"] > owner.view["version"]:
        return  # Only a screen that is all that its owner knows can be rehearsed.
    rng, tapped = owner.rng, owner.evening.tapped
    forms = owner.page.evaluate("probe.forms()")
    if not forms:
        return
    [form] = rng.choices(forms, [1 / (1 + tapped[form["do"]]) ** 2 for form in forms])
    values, button, seen = _values(owner, form), rng.choice(form["buttons"]), owner.view["version"]
    fields = owner.page.evaluate("given => probe.prepare(...given)", [form["id"], values, button])
    check = owner.evening.rehearsal.check_for(owner.at, seen, form["action"], fields)
    if not check:
        yield None, None
        return
    if values and rng.random() < 0.5:
        yield None
    owner.look()
    if values or owner.view["version"] == seen:
        about = f"{form['action']} {fields}"
        is_once = form["do"] not in ("follow", "text", "add")  # Two of these can look alike.
        control = owner.find(form["id"], button[1], submits=True)
        yield control, Meaning(form["do"], about, check, once=is_once, seen=seen)


def _values(owner, form):
    rng, values = owner.rng, {}
    tiles = [name for name, kind, _ in form["fields"] if kind == "tile"]
    numbers = rng.choice(HEARTS) if owner.is_hearts else ["out", *[rng.randint(1, 3)] * 9]
    values |= dict(zip(rng.sample(tiles, len(tiles)), numbers, strict=False))
    seats = [name for name, _, _ in form["fields"] if form["do"] == "reorder"]
    values |= dict(zip(seats, rng.sample(range(len(seats)), len(seats)), strict=True))
    for name, kind, choices in form["fields"]:
        if name in values or (tiles and name != "dealer"):
            continue
        if form["do"] in ("start", "add") or name == "day":
            continue
        if choices and (kind != "checkbox" or name in ("card", "who")):
            if form["do"] != "correct-players" or rng.random() < 0.3:
                values[name] = rng.choice(choices)
        elif not choices:
            values[name] = _text(owner, name)
    return values


def _text(owner, name):
    number = owner.rng.randrange(1, 999)
    if name == "text":
        totals = owner.rng.choice(HEARTS) if owner.is_hearts else [0, 1, 2, number % 4 + 1, 1]
        names = owner.evening.scene.names
        scores = ", ".join(f"{who} {n}" for who, n in zip(names, totals, strict=False))
        return f"{'scores' if owner.is_hearts else 'tally'}: {scores}"
    if name == "amount":
        return number % 2 + 1 if owner.is_hearts else f"{number % 2 + 1} coins"
    if name.startswith("option-"):
        return 900 + number % 99
    return f"{number}p" if name == "coin" else f"Name{number}"
