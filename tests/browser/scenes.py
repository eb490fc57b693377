"""Every screen, in a state worth looking at, for any set of names."""

import json
import re
from urllib.parse import quote

LONG_NAMES = [
    f"{first} Featherstonehaugh-Cholmondeley"[:30]
    for first in ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"]
]
# Each has 12 letters, and they are among the widest that people have.
WHOLE_NAMES = [
    *["Mohammed Ali", "Grandma Emma", "Christabella", "Maximilianus", "Uncle Howard"],
    *["Oluwatamilor", "Rosemary Wan", "Bartholomeus", "Auntie Maude", "Grandad Owen"],
]
SHORT_NAMES = [name.split()[0] for name in LONG_NAMES]
SHEET = "Date,{0},{1},{2},Gran\n3/4/26,15,6,5\n,7,7,6\n,0,19,7\nTotal,22,32,19"
GOLF = "Hole,{0},{1},{2},{3}\n1,3,4,5,4\n2,5,3,6,7\n3,4,4,7,6"
SAVE = ['.keys [value="15"]', '.keys [value="11"]', ".dock .primary"]
SAVE_FROM_CARDS = ['.dock [data-mode="result"]', *SAVE, '.dock [data-mode="cards"]']

FORGET_UNSENT = """() => Object.keys(localStorage).filter(key => key.startsWith('outbox:'))
    .forEach(key => localStorage.removeItem(key))"""


def _nazareen(names, body, rules="missed-payments=on, kiss=on"):
    def tally(shift):
        left = [1 + (seat * 3 + shift) % 4 for seat in range(len(names))]
        left[shift % len(names)] = 0
        return "tally: " + ", ".join(f"{name} {n}" for name, n in zip(names, left, strict=True))

    played = "\n".join([f"{names[2]} collects QD", tally(2), tally(0), tally(2), "{0} deals"])
    header = f"game: queen-nazareen\nplayers: {', '.join(names)}\nrules: {rules}\ncoin: 0.05 EUR\n"
    return (header + played + "\n" + body).format(*names)


def _hearts(names, body):
    played = (
        "tally: {0} 2 QS, {1} 6, {2} 4, {3} 1\n"
        "tally: {0} 0, {1} 3 QS, {2} 8, {3} 2\n"
        "tally: {0} 5, {1} 4 QS, {2} 0, {3} 4\n"
        "tally: {0} 1, {1} 0 QS, {2} 3, {3} 9\n"
        "tally: {0} 0, {1} 0, {2} 0, {3} 13 QS\n"
    )
    return f"game: hearts\nplayers: {', '.join(names[:4])}\n" + (played + body).format(*names)


def _group(server, names):
    key = json.loads(server.request("POST", "/api/groups", '{"name": "Fridays"}')[1])["key"]
    won = _hearts(names, "tally: {0} 0, {1} 10 QS, {2} 3, {3} 0")
    for day, record in (
        ("06", _nazareen(names, "")),
        ("13", won),
        ("13", _nazareen(names[::-1], "")),
    ):
        server.request(
            "POST", f"/api/groups/{key}/tables", f"date: 2026-03-{day}\n{record}".encode()
        )
    server.request("POST", f"/api/groups/{key}/tables", _nazareen(names, "").encode())
    return f"/g/{key}"


def _club(server, names):
    """A night's page in its second round, and a table of its first."""
    key = json.loads(server.request("POST", "/api/groups", '{"name": "Club"}')[1])["key"]
    api, tables = f"/api/groups/{key}", []
    for number in range(2):
        sent = {"id": str(number), "version": json.loads(server.request("GET", api)[1])["version"]}
        sent |= {"game": "hearts", "people": names[:8], "date": "2026-03-14", "rules": "hands=12"}
        tables += json.loads(server.request("POST", f"{api}/rounds", json.dumps(sent))[1])["tables"]
        scores = map("{} {}".format, tables[-1]["players"], (15, 6, 4, 1))
        server.enter(tables[-1]["key"], f"scores: {', '.join(scores)}")
    return f"/g/{key}", f"/t/{tables[1]['key']}"


def scenes(server, names):
    """By name: the path, and the controls to tap on arriving."""

    def table(record, key="key"):
        return f"/t/{server.create(record)[key]}"

    run = "{1} 9D, {2} 10D, {0} JD, {3} QD"
    revoke = "{0} 2C 5D KC 3C\n{2} 4C 6C 7C 9C"
    paper = "written: {0} 7, {1} 3, {2} 1, {3} 0"
    between, running = table(_nazareen(names, "")), table(_nazareen(names, run + ", {3} claims QD"))
    late = table(_nazareen(names, "{1} JC, {2} QC, {1} claims JC"))
    false_stop = table(_nazareen(names, "{1} 4D 8S, {3} 9S 5D, {0} challenges {3}"))
    coins = table(_nazareen(names, "{1} JC", "stakes=coins"))
    paying = table(_nazareen(names, "{2} collects QD", "stakes=coins"))
    server.enter(paying.removeprefix("/t/"), f"{names[1]} collects JC")
    slam, revoked = table(_hearts(names, "")), table(_hearts(names, revoke))
    fresh = table(
        f"game: hearts\nplayers: {', '.join(names[:4])}\nrules: deck=36, jack-of-diamonds=on"
    )
    group, name = _group(server, names), quote(names[1])
    theirs = 'another phone:scores: "{}" 15, "{}" 4, "{}" 7, "{}" 0'.format(*names)
    sheet, golf = ("paste:" + text.format(*names) for text in (SHEET, GOLF))
    clash = ["offline", *SAVE, theirs, "online"]
    club, left = _club(server, names)
    night, people = club + "/nights/2026-03-14", "&".join(f"p={quote(name)}" for name in names)
    return {
        "club-ranking": (night, []),
        "club-tables": (night + "?show=tables", []),
        "club-names": (night + "?show=names", []),
        "club-codes": (night + "/codes", []),
        "club-tv": (night + "/tv", []),
        "club-next-round": (club + "/new?round=3&date=2026-03-14", []),
        "club-draw": (f"{club}/draw?game=hearts&date=2026-03-14&round=3&since=1&{people}", []),
        "club-whose-phone": (left + "/next-round", []),
        "group": (group, []),
        "group-new": (group + "/new", []),
        "group-new-refused": (group + "/new", ["[data-unseat]", ".answer button"]),
        "group-night": (group + "/nights/2026-03-13", []),
        "group-season": (group + "/season?from=2026-01-01", []),
        "group-people": (group + "/people", []),
        "group-person": (f"{group}/person?name={name}", []),
        "group-settle": (group + "/settle", [".payment"]),
        "group-settle-part": (group + "/settle", [".listed summary", "#fold-settle-for summary"]),
        "group-balance": (f"{group}/balance?name={name}", []),
        "group-history": (group + "/history", []),
        "group-add": (f"{group}/add?table={between}", []),
        "group-settings": (group + "/settings", []),
        "group-table-settings": (
            group + "/tables/2",
            ['[href$="menu"]', '[href$="settings"]'],
        ),
        "again": (between + "/again", []),
        "new-group": ("/new-group", []),
        "keep": (between + "/group", []),
        "everything": (re.search(r"/all/\w+", server.said())[0], []),
        "home": ("/", []),
        "new-nazareen": ("/new/queen-nazareen", ["seat:" + ",".join(names[:6]), "summary"]),
        "new-hearts": ("/new/hearts", []),
        "import": ("/import", []),
        "import-refused": ("/import", ["button.primary"]),
        "import-bad-line": ("/import", ["paste:game: hearts\nplayers: A, B, C\nA plays the fool"]),
        "import-sheet": (
            "/import",
            [sheet, "#answer button", '[value="new"], .answer button:not([name])'],
        ),
        "import-question": ("/import", [sheet]),
        "import-not-hearts": ("/import", [golf]),
        "import-pointing": ("/import", [golf, '[name="point"]', '[name="cell"]', ".primary"]),
        "rules": ("/rules/queen-nazareen", []),
        "rules-hearts": ("/rules/hearts", []),
        "practice": ("/practice/hearts?played=KC&card=2H", []),
        "practice-nazareen": (between + "/practice?step=8&card=QD", []),
        "practice-first": ("/practice/queen-nazareen?card=KD", []),
        "practice-last": ("/practice/queen-nazareen?step=13", []),
        "not-found": ("/t/nothing", []),
        "nazareen-result": (between, ['.keys [value="out"]', '.keys [value="3"]']),
        "nazareen-special": (between, ['[href$="ask=who-QD"]']),
        "nazareen-dealers": (between, ["a.heading"]),
        "nazareen-lead": (between + "?mode=cards", []),
        "nazareen-run": (running, []),
        "nazareen-stopped": (table(_nazareen(names, run + ", stop")), []),
        "nazareen-late": (late, []),
        "nazareen-foul": (false_stop, []),
        "nazareen-coins": (paying, []),
        "nazareen-kiss": (table(_nazareen(names, "{1} collects JC\n{3} collects QD")), []),
        "nazareen-claim": (late + "/claim?what=unpaid", []),
        "nazareen-question": (
            coins + "?mode=type",
            ["type:" + f"{names[1]} claims 2 from {names[0]}"],
        ),
        "nazareen-who-deals-in": (between + "/players", ["#seating button"]),
        "nazareen-hand": (between + "/hands/1", ['.keys [value="5"]']),
        "nazareen-hand-more": (false_stop + "/hands/4?view=more", []),
        "nazareen-runs": (false_stop + "/hands/4", []),
        "nazareen-scores": (between + "/scores", []),
        "nazareen-watching": (table(_nazareen(names, run), "watch_key"), []),
        "nazareen-tv": (running + "/tv", []),
        "settle": (table(_nazareen(names, "")) + "/settle", [".payment"]),
        "balance": (between + "/settle/2", []),
        "players": (between + "/players", []),
        "menu": (between + "/menu", []),
        "history": (false_stop + "/history", []),
        "invite": (between + "/invite?to=score", []),
        "hearts-result": (slam, ['.keys [value="2"]', '.keys [value="19"]']),
        "hearts-moon": (table(_hearts(names, "rules: slam=choose")), ['.keys [value="26"]']),
        "hearts-fresh": (fresh, [".dock .primary"]),
        "hearts-unsent": (table(_hearts(names, "")), ["offline", *SAVE, *SAVE]),
        "hearts-clash": (table(_hearts(names, "")), clash),
        "hearts-put-off": (table(_hearts(names, "")), [*clash, "#question .quiet"]),
        "hearts-understood": (table(_hearts(names, "")) + "?mode=type", ["type:15 6 4 1"]),
        "hearts-not-understood": (
            table(_hearts(names, "")) + "?mode=type",
            ["type:15 6 4 1 wibble"],
        ),
        "hearts-stalled": (table(_hearts(names, "{0} 2C")), ["offline", *SAVE_FROM_CARDS]),
        "hearts-opening": (slam + "?mode=cards", []),
        "hearts-trick": (table(_hearts(names, "{0} 2C 5C KC 3C\n{2} 4S 9S")), []),
        "hearts-refused": (table(_hearts(names, "{0} 2C 5C")), ['.pad [value="5C"]']),
        "hearts-revoke": (revoked, []),
        "hearts-rulings": (revoked + "/rulings", []),
        "hearts-claim": (slam + "/claim", ["#fold-show summary"]),
        "hearts-slip": (
            table(_hearts(names, "{0} 2C KC 3C 4S 5S 6S 7S 9D 4C 5C 9S")) + "/rulings",
            [],
        ),
        "hearts-paper": (table(_hearts(names, paper)) + "/hands/6", []),
        "hearts-hand": (revoked + "/hands/6", []),
        "hearts-unproven": (
            table(_hearts(names, "dealt, {0} challenges {1}")) + "/rulings?hand=6",
            [],
        ),
        "hearts-skipped": (revoked + "/hands/6/5D?skipped=1", []),
        "hearts-forgotten": (slam + "/forgotten-hand/2", []),
        "hearts-players": (slam + "/players", []),
        "hearts-between-rulings": (slam + "/rulings", []),
        "nazareen-skipped": (false_stop + "/hands/4/8S?skipped=1", []),
        "nazareen-from-which-hand": (late + "/players", ["#seating .row:last-child button"]),
        "hearts-card": (revoked + "/hands/6/5D", []),
        "hearts-correction": (revoked + "/hands/6/5D", ['.pad [value="5C"]']),
        "hearts-typing": (slam + "?mode=type", ["type:Kat two of clubs"]),
        "hearts-said": (slam + "?mode=type", [f"type:{names[0]} 15 and {names[1]} the rest"]),
        "nazareen-said": (between + "?mode=type", [f"type:{names[1]} played the queen"]),
        "nazareen-part-said": (between + "?mode=type", [f"type:{names[1]} went out"]),
        "hearts-counted": (table(_hearts(names, "rules: hands=12")), []),
        "hearts-won": (table(_hearts(names, "tally: {0} 0, {1} 10 QS, {2} 3, {3} 0")), []),
        "hearts-scores": (slam + "/scores", []),
        "hearts-chart": (slam + "/scores?chart=1", []),
        "hearts-empty-scores": (fresh + "/scores", []),
        "hearts-rules": (slam + "/rules", []),
        "hearts-house-rules": (revoked + "/house-rules", []),
        "hearts-settings": (slam + "/settings", []),
        "hearts-tv": (revoked + "/tv", []),
    }


def quickest_order(all_scenes):
    """The scenes that only look at a table or a group come first, since they share one page."""
    return sorted(all_scenes.items(), key=lambda item: not _only_looks(item[1]))


def _only_looks(scene):
    path, controls = scene
    return not controls and re.match(r"/[tg]/(?!nothing)", path)


def visit(phone, scene):
    """Shows a scene. Go through them in `quickest_order`, or what was tapped may stay in view."""
    path, controls = scene
    if _only_looks(scene):
        phone.look_at(path)
        return
    phone.set_offline(False)
    if phone.page.url.startswith("http"):
        phone.page.evaluate(FORGET_UNSENT)  # Or an earlier scene's question may cover this one.
    phone.open(path)
    for control in controls:
        if control in ("offline", "online"):
            phone.set_offline(control == "offline")
            phone.settle()
            phone.page.wait_for_selector("#out-of-touch" if phone.is_offline else "#answer")
            continue
        if control.startswith("another phone:"):
            sent = {"id": "theirs", "version": 1, "text": control.partition(":")[2]}
            assert phone.context.request.post(
                f"{phone.local}/api/tables/{phone.key}/entries", data=sent
            ).ok
            continue
        if control.startswith("seat:"):
            for seat, name in enumerate(control.removeprefix("seat:").split(",")):
                phone.page.fill(f'[name="seat-{seat}"]', name)
            continue
        if control.startswith("paste:"):
            phone.page.fill("textarea", control.removeprefix("paste:"))
            control = "button.primary"
        if control.startswith("type:"):
            phone.page.fill("#type [name=text]", control.removeprefix("type:"))
            control = "#type button"
        phone.tap(phone.page.locator(control).first)
