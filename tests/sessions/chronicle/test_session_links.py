"""A link to one session shows nothing of another, whenever it was written."""

from django.test import Client

from characters.models import Character
from tests.support.campaigns import SCRIPTS
from tests.support.campaigns.troupe import Troupe
from tests.support.cast import AGENT, Caller
from tests.support.reading import sessions, share


def all_that_it_shows(gm, index):
    session = sessions(gm)[index]
    link = share(gm, session=session["id"])
    parts = [session, *session["chapters"]]
    paths = ["", "log/", "log/?kind=starred", *(f"replay/{part['id']}/?moment=999" for part in parts)]
    responses = [Client().get(link + path) for path in paths]
    assert {response.status_code for response in responses} == {200}
    return "".join(response.text for response in responses)


def test_a_link_has_its_sessions_accounts_and_no_others(party):
    gm, ren = party.gm, party.ren
    gm.do("session.open", title="First Night")
    gm.do("session.open", title="Second Night")
    gm.do(
        "star",
        entry=ren.do("session.account", session=sessions(gm)[0]["id"], text="Trieste was wet")[0]["id"],
    )
    ren.do("session.account", text="Vienna was cold")
    first, second = all_that_it_shows(gm, 0), all_that_it_shows(gm, 1)
    assert ("was wet" in first, "was cold" in first) == (True, False)
    assert ("was wet" in second, "First Night" in second, "was cold" in second) == (False, False, True)


def test_a_link_has_only_the_undos_and_reveals_of_its_own_session(party):
    gm, ren = party.gm, party.ren
    secrets = []
    for word in ("Trieste's", "Viennese"):
        gm.do("session.open")
        secrets.append(ren.do("say", text=f"{word} secret", audience="gm")[0])
        if len(secrets) == 1:
            earlier = gm.do("adjust", character=ren.character, field="cp", value=7, reason="Bribery")[0]
    for secret in secrets:
        gm.do("star", entry=ren.do("reveal", entry=secret["id"])[0]["id"])
    gm.do("undo", command=earlier["command"])
    gm.do("undo", command=ren.do("roll", expression="d6")[0]["command"])
    shown = all_that_it_shows(gm, 1)
    assert "Viennese secret" in shown
    assert "Undone: a free roll." in shown
    assert "s secret" not in shown
    assert "Bribery" not in shown


def test_a_link_names_nobody_who_had_left_and_no_later_name(party):
    gm = party.gm
    gm.do("seat.remove", seat=Caller("Quill").join(gm, **AGENT, name="Zabriskie").seat)
    gm.do("session.open")
    gm.do("session.close")
    Character.objects.filter(id=party.ren.character).update(name="Yusupov")
    shown = all_that_it_shows(gm, 0)
    assert [name for name in ("Okafor", "Quill", "Zabriskie", "Yusupov") if name in shown] == ["Okafor"]


def test_a_link_charts_a_quest_that_was_carried_over_without_its_earlier_rolls(db):
    troupe = Troupe.gather("timeless", SCRIPTS["timeless"].CHARACTERS)
    gm, ren = troupe.gm, troupe.ren
    gm.do("timeless.open_quest", title="The Bell")
    for ability in ("Yodel", "Juggle"):
        gm.do("session.open")
        ren.do("timeless.propose", ability=ability, effect="Cross the river.")
        gm.do("timeless.set_terms", character=ren.character)
        gm.do("timeless.roll", character=ren.character, dc=12, faces=[20])
    shown = all_that_it_shows(gm, -1)
    assert ("Yodel" in shown, "Juggle" in shown, "The Bell" in shown) == (False, True, True)
