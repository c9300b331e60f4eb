"""A job under one preset, with a secret track, and then a change of rules."""

from rules.custom.presets import PRESETS

CHARACTERS = [
    {"name": "Wick", "preset": "d6_pool", "values": {"prowl": 2}, "fields": {"gear": ["Lockpicks"]}},
    {"name": "Marlowe", "preset": "heart_rate", "fields": {"reason": "A debt"}},
    {"name": "Bruna"},
]
SUSPICION = '\n[tracks.suspicion]\nlabel = "Suspicion"\nmax = 4\nsecret = true\n'


def play(troupe):
    gm, ren, mika = troupe.gm, troupe.ren, troupe.mika
    gm.do("custom.define", preset="d6_pool")
    gm.do("campaign.house_rules", rules={"own_moves": True})
    ren.do("character.revise", fields=CHARACTERS[0] | {"values": {"prowl": 2, "tinker": 1}})
    gm.do("adjust", character=mika.character, field="sway", value=2, reason="Old habits")
    ren.do("custom.move", move="action", answers={"action": 1, "push": 1}, intent="Climb", faces=[1, 2, 3])
    mika.do("custom.move", move="resist", answers={"with": 2})
    ren.do("custom.track", track="stress", by=5)
    gm.do("custom.track", track="job", by=3)
    ren.do("custom.own_move", label="Knife", roll="2d6 + @prowl", success=10, partial=7)
    ren.do("custom.move", move="own:Knife")
    gm.do("custom.define", text=PRESETS["d6_pool"] + SUSPICION)
    gm.do("custom.track", character=ren.character, track="suspicion", by=2)

    gm.do("campaign.configure", guest_games=["timeless"])
    mika.do("seat.companion", companion=mika.post("/characters", game="timeless", name="Ash")["id"])
