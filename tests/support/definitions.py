"""Definitions to test with: one written by hand, and any number drawn from a seed."""

from random import Random

import tomli_w

NIGHT_COURIERS = """\
version = 1
title = "Night Couriers"

[stats.nerve]
label = "Nerve"
min = 0
max = 3
start = 1

[tracks.stress]
label = "Stress"
max = "6 + @nerve"
start = 0
zones = [{ from = 5, label = "Frayed" }]

[tracks.heat]  # The watch is closing in.
label = "Heat"
max = 10
shared = true
secret = true

[moves.run]
label = "Make a run"
ask.bonus = { label = "Bonus dice", min = 0, max = 2 }
roll = "(@nerve + @bonus + 1)d6kh1"
outcomes = [
  { when = "count(6) >= 2", label = "Critical" },
  { when = "@total == 6", label = "Clean" },
  { when = "@total >= 4", label = "At a cost", change = { stress = 1 } },
  { label = "Caught", text = "Someone saw your face.", change = { stress = "@bonus + 1", heat = 1 } },
]

[moves.face_off]
label = "Face off"
roll = { mine = "1d6 + @nerve", theirs = "1d10" }
outcomes = [{ when = "@mine > @theirs", label = "You hold" }, { label = "You blink" }]
"""

MARKUP = "<img src=x onerror=alert(1)>"
_ROLLS = (
    *("2d6 + {}", "1d20 - {}", "4dF + {}", "3d6kh2 * {}", "({})d6kh1", "4d10>=7 + {}"),
    *("2d4ro1 + {}", "{{1d8, 1d6}}kh1 + {}", "1d6! + {}", "(1d3)d4 + {}", "d66 + {}", "{}"),
)


def random_formula(random, names, depth=2, *, rolled=False):
    """It means the same in Python, once `@` is dropped and `/` and `if` are translated."""

    def inner():
        return random_formula(random, names, depth - 1, rolled=rolled)

    if depth == 0 or random.random() < 0.15:
        return f"@{random.choice(names)}" if names and random.random() < 0.6 else str(random.randint(1, 9))
    shapes = [
        lambda: f"{inner()} {random.choice('+-*')} {inner()}",
        lambda: f"{inner()} / @{random.choice(names)}" if names else inner(),
        lambda: f"-{inner()}",
        lambda: f"({inner()} {random.choice(['<', '<=', '>', '>=', '==', '!=', 'and', 'or'])} {inner()})",
        lambda: f"(not {inner()})",
        lambda: f"{random.choice(['min', 'max'])}({inner()}, {inner()})",
        lambda: f"if({inner()}, {inner()}, {inner()})",
        lambda: f"count({inner()})" if rolled else inner(),
    ]
    return random.choice(shapes)()


def random_definition(seed):
    """Valid TOML. A secret track's key and label hold `hush`, and every label holds markup."""
    random, readable, tables_own = Random(seed), [], []
    data = {"version": 1, "title": f"Game {seed} {MARKUP}", "text": MARKUP}
    data |= {section: {} for section in ("stats", "tracks", "figures", "fields", "moves")}

    def some(most, least=0):
        return range(random.randint(least, most))

    def labelled(key):
        return {"label": f"{key} {MARKUP}", "text": MARKUP}

    for key in (f"stat{n}" for n in some(4, 1)):
        low = random.randint(-2, 1)
        data["stats"][key] = labelled(key) | {"min": low, "max": low + random.choice([0, 3, 20])}
        readable.append(key)
    for key in (f"figure{n}" for n in some(2)):
        data["figures"][key] = labelled(key) | {"formula": random_formula(random, readable)}
        readable.append(key)
    for n in some(5, 2):
        shared, secret = (n > 0 and random.random() < 0.4 for _ in range(2))
        key, names = f"{'hush' if secret else 'track'}{n}", tables_own if shared else readable
        data["tracks"][key] = labelled(key) | {
            "min": random.choice([0, 0, -3]),
            "max": random.choice([4, 40, f"6 + {random_formula(random, names)}"]),
            "start": random_formula(random, names, 1),
            "zones": [{"from": random_formula(random, names, 1), "label": MARKUP} for _ in some(2)],
            "shared": shared,
            "secret": secret,
        }
        readable += [key] * (not secret)
        tables_own += [key] * (shared and not secret)
    for key in (f"field{n}" for n in some(2)):
        data["fields"][key] = labelled(key) | {
            "kind": random.choice(["text", "list"]),
            "suggestions": [MARKUP],
        }
    data["moves"] = {f"move{n}": _random_move(random, readable, list(data["tracks"])) for n in some(4, 2)}
    return tomli_w.dumps(data)


def _random_move(random, readable, tracks):
    choices = [{"label": MARKUP, "value": random_formula(random, readable, 1)} for _ in range(2)]
    asks = {"way": {"label": MARKUP, "choices": choices}, "bonus": {"label": MARKUP, "min": -1, "max": 2}}
    asked = dict(random.sample(list(asks.items()), random.randint(0, 2)))
    move, names = {"label": MARKUP, "text": MARKUP, "ask": asked}, [*readable, *asked]
    rolls = [
        random.choice(_ROLLS).format(f"@{random.choice(names)}")
        for _ in range(random.choice([0, 1, 1, 1, 2]))
    ]
    if rolls:
        move["roll"] = rolls[0] if len(rolls) == 1 else dict(zip(("mine", "theirs"), rolls, strict=True))
        names += ["total"] * 3 + ["mine", "theirs"] * (len(rolls) - 1)

    def formula():
        return random_formula(random, names, rolled=bool(rolls))

    outcomes = [
        {"label": f"{n} {MARKUP}", "text": MARKUP, "change": {random.choice(tracks): formula()}}
        for n in range(random.randint(1, 4))
    ]
    for outcome in outcomes[:-1]:
        outcome["when"] = f"{'@total' if rolls else formula()} >= max(4, min(8, {formula()}))"
    return move | {"outcomes": outcomes}
