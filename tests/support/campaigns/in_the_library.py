"""A case is prepared, run and closed, with each of the library's actions."""

from tests.support.props import new_case, new_note, prepare


def play(troupe):
    gm, ren, mika = troupe.gm, troupe.ren, troupe.mika
    case, spare = new_case(gm, briefing="Find [[The stoker]]."), new_case(gm, "A spare")
    gm.do("case.edit", case=case, title="The Boiler Room")
    gm.do("case.order", cases=[spare, case])
    kinds = ("scene", "clue", "item", "objective", "table")
    scene, clue, item, objective, table = (
        prepare(gm, kind, f"The {kind}", case=case, text="- Coal\n- Steam") for kind in kinds
    )
    stoker = prepare(gm, "note", "The stoker", aliases=["Ilse"], gm_text="She hid [[The item]].")
    gm.do("prop.change_kind", props=[stoker], kind="card")
    gm.do("prop.move", props=[stoker], case=case)
    gm.do("prop.order", props=[stoker, scene])
    gm.do("prop.duplicate", prop=stoker)
    gm.do("case.duplicate", case=case)
    gm.do("case.delete", case=spare)
    gm.do("case.start", case=case)
    gm.do("clue.reveal", prop=clue, finder=ren.character)
    gm.send("prop.give", prop=item, holder=ren.character)
    for prop in (item, objective, table):
        gm.do("prop.reveal", prop=prop)
    ren.do("prop.give", prop=item, holder=mika.character)
    ren.do("prop.roll", prop=table)
    gm.do("prop.complete", prop=objective)
    gm.do("prop.show", prop=item)
    gm.do("question.ask", text="Who has the key?")
    ren.do("question.answer")
    ren.do("hand.raise")
    gm.do("spotlight.give", character=ren.character)
    gm.do("prop.put_away", prop=item)
    new_note(mika, text="Who lit [[The scene]]?", shared=True)
    note = new_note(ren)
    ren.do("note.edit", prop=note, shared=False)
    ren.do("note.delete", prop=note)
    gm.do("case.close", case=case)
