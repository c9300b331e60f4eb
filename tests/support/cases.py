"""Preparing cases and props through the API."""


def case_of(gm, title, **fields):
    return gm.do("case.create", title=title, **fields)[0]["facts"]["case"]


def prop_of(gm, kind, title, **fields):
    return gm.do("prop.create", kind=kind, title=title, **fields)[0]["facts"]["prop"]


def on_table(player):
    return {prop["title"] for prop in player.get(f"/campaigns/{player.campaign}/props")["props"]}


def undo(gm, entries):
    gm.do("undo", command=entries[0]["command"])
