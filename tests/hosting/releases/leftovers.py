"""What a group leaves on a server between two evenings, beyond what the scripted campaigns do."""

from datetime import UTC, datetime, timedelta

import httpx

from tests.support import props
from tests.support.campaigns.troupe import Actor
from tests.support.knocks import knocks_at


def leave(troupe):
    """Returns the id of the case that is in preparation."""
    gm, ren = troupe.gm, troupe.ren
    _knock(gm)
    ren.pages.post(f"/characters/{ren.character}/portrait/", files={"file": ("me.png", props.picture())})
    for kind in ("display", "log"):
        gm.post(f"/campaigns/{gm.campaign}/shares", kind=kind, library=True)
    gm.do("campaign.configure", pitch="A night train, and nobody on it is on time.")
    gm.do("session.schedule", at=(datetime.now(UTC) + timedelta(days=7)).isoformat())
    case = _prepare_a_case(gm)
    asked = ren.do("say", text="Who has been to [[Trieste Centrale]]?")[0]
    troupe.mika.do("say", text="@Ren, I have.", reply_to=asked["id"])
    return case


def _knock(gm):
    lost = Actor("Wen", gm.url).join(gm)
    with httpx.Client(base_url=gm.url, trust_env=False) as phone:
        phone.get(way_back := f"/join/{gm.invite}/back/")
        phone.post(
            way_back, data={"seat": lost.seat}, headers={"X-CSRFToken": phone.cookies["pulsetable_csrf"]}
        )
    gm.do("knock.let_in", knock=knocks_at(gm)[0]["id"])


def _prepare_a_case(gm):
    case = props.new_case(gm, "The Lighthouse", briefing="Find [[The keeper]].")
    plan = props.upload(gm, props.picture(colour="green")).json()["id"]
    props.prepare(gm, "card", "The keeper", case=case, aliases=["Ansa"], text="Grey.", gm_text="She lit it.")
    props.prepare(gm, "scene", "The lamp room", case=case, text=f"[[Ansa]] waits. ![A plan](image:{plan})")
    return case
