"""Two dives. Ren's agent brings a Timeless soul."""

from tests.support.cast import AGENT

CHARACTERS = [
    AGENT | {"name": "Okafor"},
    AGENT | {"name": "Voss", "mentor": 7, "talent": "logistics"},
    AGENT | {"name": "Lindgren"},
]


def play(troupe):
    gm, ren, mika = troupe.gm, troupe.ren, troupe.mika
    _set_up(gm, ren, mika)
    _dive(gm, ren, mika)
    _between_dives(gm, ren, mika)
    gm.do("tva.start_dive", title="The Second Train", lead=ren.character)
    ren.do("tva.attempt", attribute="instinct")
    gm.do("tva.change_static", by=7)
    ren.do("timeless.propose", ability="Call the wind", effect="Stop the train.")
    gm.do("tva.ask", character=ren.character, attribute="force", prompt="Hold the door")


def _set_up(gm, ren, mika):
    gm.do("campaign.house_rules", rules={"open_static": True})
    gm.do("campaign.house_rules", rules={"open_static": False})
    rows = [{"low": 2, "high": 20, "attributes": ["force", "access"]}]
    gm.do("campaign.table", table="experience", rows=rows)
    gm.do("campaign.configure", guest_games=["timeless"])
    ren.soul = ren.post("/characters", game="timeless", name="Ash")["id"]
    ren.do("seat.companion", companion=ren.soul)
    gm.do("adjust", character=ren.character, field="psyche", value=2, reason="An old debt")
    for player in (ren, mika):
        gm.do("adjust", character=player.character, field="cp", value=60, reason="Back pay")
        gm.do("adjust", character=player.character, field="xp", value=60, reason="Long service")
    note = {"text": "Find the signalman.", "revision": 0}
    assert ren.call("PUT", f"/characters/{ren.character}/notes/notes", note).status_code == 200


def _dive(gm, ren, mika):
    ren.do("tva.prepare", carry=3)
    gm.do("tva.set_threshold", level=3, note="The porter notices")
    gm.do("tva.bench", character=mika.character)
    gm.do("tva.start_dive", title="The Night Train", lead=ren.character)
    gm.do("tva.join_dive", character=mika.character)
    gm.do("tva.ask", character=ren.character, area="athletics", prompt="Leap the gap")
    ren.do("tva.attempt", attribute="force", area="athletics", faces=[2, 2, 2])
    ren.do("tva.talent", faces=[6])
    ren.do("tva.attempt", attribute="access", area="logistics", faces=[3, 3, 3])
    ren.do("tva.influence", cp=2)
    gm.do("tva.mark_risky", character=ren.character)
    ren.do("tva.attempt", attribute="force", area="athletics", faces=[1, 1, 1])
    ren.do("tva.accept")
    gm.do("tva.mark_scene", safe=False)
    gm.do("tva.mark_scene", safe=True)
    ren.do("tva.use", technique="meditation")
    ren.do("tva.borrow", technique="disguise")
    gm.do("tva.change_static", by=4)
    gm.do("tva.note_processed", character=ren.character)
    gm.do("tva.note_intelligence", character=ren.character, grade="vital", note="The forged telegram")
    gm.do("adjust", character=ren.character, field="mission_cp", value=10, reason="A fine night")
    mika.do("tva.eject", faces=[6, 6, 6, 6])
    gm.do("tva.debrief", completed=True, mentor_agenda=[ren.character])


def _between_dives(gm, ren, mika):
    ren.do("tva.choose_talent", talent="strategy")
    ren.do("tva.choose_technique", technique="doctor")
    ren.do("tva.buy", item="force")
    ren.do("tva.arrange_meeting", target=mika.character)
    mika.do("tva.reach_mentor")
    mika.do("tva.edit_file", name="Voss", former_life="insurance investigator")
    gm.do("tva.seek_out", character=ren.character, reason="reward")
    gm.do("tva.correct", character=mika.character, technique="thief")
    gm.do("tva.injure", character=mika.character, injury="A limp", attribute="force")
    gm.do("undo", command=gm.do("tva.die", character=mika.character)[0]["command"])
    mika.do("tva.retire")
