"""Players who know their real cards and sometimes cheat.

It shares no code with the app, so it is a second opinion on the rules.
"""

from dataclasses import dataclass, field

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
ACE_LOW = ["A", *RANKS[:-1]]
TABLE_SIZES = {
    3: (["2D"], 17, "2C"),
    4: ([], 13, "2C"),
    5: (["2D", "2C"], 10, "3C"),
    6: (["2D", "3D", "2C", "3C"], 8, "4C"),
}
"""For Hearts: the cards taken out, the cards each, and the opening card."""


@dataclass
class Deal:
    plays: list = field(default_factory=list)
    """(name, card), in order."""
    offences: list = field(default_factory=list)
    """(name, rule, card, the cards then held that made it a foul)."""
    held: dict = field(default_factory=dict)
    scores: dict = field(default_factory=dict)
    slam_taker: str | None = None


def _dealt(rng, names, ranks, each, taken_out=()):
    deck = [rank + suit for suit in "CDSH" for rank in ranks if rank + suit not in taken_out]
    rng.shuffle(deck)
    return {name: deck[seat * each : (seat + 1) * each] for seat, name in enumerate(names)}


def hearts_deal(rng, names, options, cheating=0.0, shooter=None):
    """A `shooter` is dealt the highest cards, so that Grand Slams happen."""
    ranks = RANKS[4:] if options.get("deck") == "36" else RANKS
    taken_out, each, opening = TABLE_SIZES[len(names)] if len(ranks) == 13 else ([], 9, "6C")
    deal = Deal(held=_dealt(rng, names, ranks, each, taken_out))
    if shooter:
        cards = sorted(
            (c for held in deal.held.values() for c in held), key=lambda c: ranks.index(c[:-1])
        )
        others = rng.sample(cards[:-each], len(cards) - each)
        deal.held = {
            n: cards[-each:] if n == shooter else [others.pop() for _ in range(each)] for n in names
        }
    taken = {name: [] for name in names}
    leader = next(name for name in names if opening in deal.held[name])
    for number in range(1, each + 1):
        trick = []
        for turn in range(len(names)):
            name = names[(names.index(leader) + turn) % len(names)]
            hand = deal.held[name] if deal.plays else [opening]
            broken = {c: _hearts_offences(c, hand, trick, number, deal, options) for c in hand}
            honest = [card for card in hand if not broken[card]]
            card = rng.choice(hand if rng.random() < cheating else honest)
            deal.offences += [(name, rule, card, held) for rule, held in broken[card]]
            deal.held[name].remove(card)
            deal.plays.append((name, card))
            trick.append((name, card))
        in_suit = [play for play in trick if play[1][-1] == trick[0][1][-1]]
        leader = max(in_suit, key=lambda play: RANKS.index(play[1][:-1]))[0]
        taken[leader] += [card for _, card in trick]
    deal.scores = _hearts_points(taken, leader, options)
    takers = {name for name in names for card in taken[name] if card[-1] == "H" or card == "QS"}
    deal.slam_taker = takers.pop() if len(takers) == 1 else None
    return deal


def _hearts_offences(card, hand, trick, number, deal, options):
    def penalty(c):
        return c[-1] == "H" or c == "QS"

    def ban(c):
        breakers = penalty if options.get("queen-breaks-hearts") == "on" else lambda x: x[-1] == "H"
        if c[-1] == "H" and not any(breakers(played) for _, played in deal.plays):
            return "hearts-lead"
        banned = {"always": True, "off": False}.get(options.get("ace-ban"), number == 2)
        return "ace-lead" if c[0] == "A" and banned else None

    found = []
    if not trick and ban(card):
        found.append((ban(card), [c for c in hand if not ban(c)]))
    if trick and card[-1] != trick[0][1][-1]:
        found.append(("revoke", [c for c in hand if c[-1] == trick[0][1][-1]]))
    if number == 1 and penalty(card) and options.get("first-trick-points") != "on":
        found.append(("first-trick-penalty", [c for c in hand if not penalty(c)]))
    return [(rule, held) for rule, held in found if held]


def _hearts_points(taken, last_taker, options):
    """Given the choice, the taker of a Grand Slam subtracts it."""
    queen, slam = (5, 14) if options.get("deck") == "36" else (13, 26)
    points = {n: sum(c[-1] == "H" for c in cs) + queen * ("QS" in cs) for n, cs in taken.items()}
    if slam in points.values():
        subtract = options.get("slam") in ("subtract", "choose")
        points = {n: (-p if subtract else slam - p) for n, p in points.items()}
    for name, cards in taken.items():
        points[name] -= 10 * (options.get("jack-of-diamonds") == "on" and "JD" in cards)
        points[name] += options.get("deck") == "36" and name == last_taker
    return points


def nazareen_deal(rng, names, eldest, cheating=0.0):
    deal = Deal(held=_dealt(rng, names, ACE_LOW, 5), scores=dict.fromkeys(names, 0))

    def collect(payee, coins_from):
        for payer in names:
            if payer != payee:
                deal.scores[payer] -= coins_from(payer)
                deal.scores[payee] += coins_from(payer)

    name, card = eldest, rng.choice(deal.held[eldest])
    while True:
        deal.held[name].remove(card)
        deal.plays.append((name, card))
        collect(name, lambda _, card=card: {"QD": 3, "JC": 2}.get(card, 0))
        if not deal.held[name]:
            collect(name, lambda payer: len(deal.held[payer]))
            return deal
        wanted = next_up(card)
        holder = next((other for other in names if wanted in deal.held[other]), None)
        leads = [c for c in deal.held[name] if c != wanted]
        if holder and not (leads and rng.random() < cheating):
            name, card = holder, wanted
            continue
        if holder:
            deal.offences.append((holder, "withheld", card, [wanted]))
        card = rng.choice(leads)


def next_up(card):
    return None if card[0] == "K" else ACE_LOW[ACE_LOW.index(card[:-1]) + 1] + card[-1]
