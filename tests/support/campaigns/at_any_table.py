"""The table's own actions, apart from those that need a game's figures or tables."""

from datetime import UTC, datetime, timedelta

from tests.support import props
from tests.support.campaigns.troupe import Actor


def play(troupe):
    gm = troupe.gm
    gm.do("campaign.configure", players_enter_dice=True)
    gm.do("session.open", title="First Night")
    _talk_and_roll(gm, troupe.ren, troupe.mika)
    _lay_out_props(gm, troupe.ren, troupe.mika)
    _change_seats(troupe)
    gm.do("session.close")
    gm.do("session.schedule", at=(datetime.now(UTC) + timedelta(days=7)).isoformat())
    troupe.ren.do("session.account", text="We missed the **last** train.")
    gm.do("session.open")


def _talk_and_roll(gm, ren, mika):
    gm.do("say", text="Rain on the **platform**.", npc="The porter")
    said = ren.do("say", text="I chek the timetable", in_character=True)[0]
    ren.do("say.edit", entry=said["id"], text="I check the timetable. 李雷 is late.")
    mika.do("star", entry=said["id"])
    mika.do("say.retract", entry=mika.do("say", text="Wrong window")[0]["id"])
    mika.do("say", text="I pocket [[1d6]] coins", audience="gm")
    mika.do("say", text="Do you trust the porter?", to=[ren.seat])
    ren.do("reveal", entry=ren.do("say", text="I was the porter once", to=[mika.seat])[0]["id"])
    gm.do("say", text="You hear a second train.", to=[ren.seat, mika.seat])

    ren.do("roll.save", name="Spot", expression="1d20+2")
    gm.do("roll.save", name="Weather", expression="2d6")
    for expression in ("2d20kh + 5 spot the door", "4dF", "3d6! [fire] + 1d8", "5d10>=8"):
        ren.do("roll", expression=expression)
    mika.do("roll", expression="2d6", faces=[3, 4])
    mika.do("roll", expression="1d100", audience="self")
    mika.do("roll", expression="1d8", to=[gm.seat, ren.seat])
    mika.do("roll", expression="1d20", audience="blind")
    gm.do("reveal", entry=gm.log()[-1]["id"])
    gm.do("undo", command=ren.do("roll", expression="1d4")[0]["command"])


def _lay_out_props(gm, ren, mika):
    image = props.upload(gm, props.picture()).json()["id"]
    glass = props.upload(gm, props.picture(colour=(0, 90, 200, 128), mode="RGBA")).json()["id"]
    props.prepare(gm, "scene", "Trieste Centrale", text="Steam and gulls.", image=image, revealed=True)
    telegram = props.prepare(gm, text="COME AT ONCE", gm_text="It is forged.", image=glass)
    gm.do("prop.reveal", prop=telegram, to=[mika.seat, ren.seat])
    props.edit(gm, telegram, text="COME AT ONCE STOP")
    card = props.prepare(gm, "card", "The porter", image=image, revealed=True)
    gm.do("prop.hide", prop=card)
    gm.do("prop.tick", prop=props.prepare(gm, "clock", "Departure", segments=4, revealed=True), by=2)
    props.prepare(gm, "note", "Who did it", text="The signalman.")
    gm.do("prop.delete", prop=props.prepare(gm, "card", "A false start"))
    ren.post(f"/campaigns/{ren.campaign}/safety/boundaries", kind="veil", text="Drowning")


def _change_seats(troupe):
    """Zoë's character goes to a newcomer, who changes phones and is sent away with it. She stays on to watch."""
    gm, zoe = troupe.gm, troupe.zoe
    zoe.do("seat.rename", name=zoe.name)
    zoe.do("seat.character")
    zoe.do("seat.character", character=zoe.character)
    newcomer = Actor("Sol", gm.url).join(gm)
    gm.do("seat.hand_over", character=zoe.character, seat=newcomer.seat)
    newcomer.do("say", text="Only passing through.", in_character=True)
    gm.do("seat.remove", seat=_knock_twice(gm, newcomer))
    gm.do("seat.role", seat=zoe.seat, role="spectator")
    zoe.character = None


def _knock_twice(gm, player):
    """From a new phone, which is let in the second time. Returns its seat."""
    phone = Actor(player.name, gm.url)
    for answer in ("knock.turn_away", "knock.let_in"):
        phone.pages.post(f"/join/{gm.invite}/back/", data={"seat": player.seat})
        (knock,) = gm.get(f"/campaigns/{gm.campaign}/knocks")["knocks"]
        told = gm.do(answer, knock=knock["id"])
    return told[-1]["seat"]
