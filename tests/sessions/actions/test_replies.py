"""A reply quotes its original as it now stands, and only to those who may read both."""

import pytest

from sessions.models import Seat
from tests.support.cast import Caller
from tests.support.moving import exported, imported
from tests.support.reading import export
from tests.support.views import OpenPage


def quotes(caller, path=None):
    return [quote.text for quote in caller.page(path).select(".entry .quote q")]


def everything(caller):
    """All that they can get of the log."""
    chronicle = caller.get(f"/campaigns/{caller.campaign}/chronicle")
    files = [export(caller, name) for name in ("markdown", "html")]
    return str([caller.page(), caller.log(), chronicle, exported(caller), *files])


def readers_of(word, party):
    return {caller.name for caller in (party.gm, party.ren, party.mika) if word in str(caller.log())}


@pytest.mark.parametrize(
    ("line", "replier", "readers"),
    [
        ("hello", "mika", {"Gail", "Ren", "Mika"}),
        ("/w Mika psst", "mika", {"Ren", "Mika"}),
        ("/w Mika psst", "ren", {"Ren", "Mika"}),
        ("/w gm psst", "gm", {"Gail", "Ren"}),
        ("/w gm psst", "ren", {"Gail", "Ren"}),
        ("/sr 1d6", "ren", {"Ren"}),
    ],
)
def test_a_reply_is_by_default_for_those_who_read_its_original(party, line, replier, readers):
    (original,) = party.ren.do("say", text=line)
    (reply,) = getattr(party, replier).do("say", text="CANARY", reply_to=original["id"])
    assert readers_of("CANARY", party) == readers
    assert reply["facts"]["reply_to"] == original["id"]


@pytest.mark.parametrize("widening", ["audience", "typed", "reveal"])
def test_a_reply_to_a_wider_audience_holds_no_trace_of_the_secret(party, widening):
    (secret,) = party.ren.do("say", text="/w Mika CANARY")
    fields = {"audience": {"audience": "table"}, "typed": {"text": "/w gm Agreed"}, "reveal": {}}[widening]
    (reply,) = party.mika.do("say", **{"text": "Agreed", "reply_to": secret["id"]} | fields)
    if widening == "reveal":
        party.mika.do("reveal", entry=reply["id"])
    seen = everything(party.gm)
    assert ("Agreed" in seen, "CANARY" in seen, secret["id"] in seen) == (True, False, False)


def test_a_secret_of_others_cannot_be_told_from_no_entry_at_all(party):
    (secret,) = party.ren.do("say", text="/w Mika CANARY")
    assert len({party.gm.refused("say", text="Hm", reply_to=each) for each in (secret["id"], "nothing")}) == 1


def test_whoever_may_no_longer_read_the_original_gets_the_reply_without_its_quote(party):
    (secret,) = party.ren.do("say", text="/w gm CANARY")
    (reply,) = party.gm.do("say", text="Agreed", reply_to=secret["id"])
    assert quotes(party.gm) == ["CANARY"]
    Seat.objects.filter(id=party.gm.seat).update(role="player")
    pages = [OpenPage(party.ren), OpenPage(party.gm)]
    party.ren.do("star", entry=reply["id"])
    assert ["CANARY" in str(page.poll()) for page in pages] == [True, False]
    assert "CANARY" not in everything(party.gm)


def test_a_quote_follows_an_edit_and_a_retraction(party):
    (original,) = party.ren.do("say", text="**CANARY** <b>")
    party.mika.do("say", text="Really?", reply_to=original["id"])
    assert quotes(party.gm) == ["CANARY <b>"]
    party.ren.do("say.edit", entry=original["id"], text="Second thoughts")
    assert quotes(party.gm) == ["Second thoughts"]
    party.ren.do("say.retract", entry=original["id"])
    seen = everything(party.mika)
    assert ("CANARY" in seen, "Second thoughts" in seen, "in reply to Ren" in seen) == (False, False, True)


def test_a_link_to_one_session_quotes_nothing_from_before_it(party):
    (earlier,) = party.ren.do("say", text="CANARY")
    session = party.gm.do("session.open")[0]["command"]
    party.mika.do("say", text="As you said", reply_to=earlier["id"])
    party.gm.do("session.close")
    link = party.gm.post(f"/campaigns/{party.gm.campaign}/shares", session=session)["url"]
    shared = str(Caller("A stranger").page(f"{link}log/"))
    assert ("As you said" in shared, "CANARY" in shared) == (True, False)


def test_replies_and_mentions_travel_in_the_campaigns_file(party):
    (original,) = party.ren.do("say", text="Who is there?")
    party.mika.do("say", text="Only `@Ren` and @okafor", reply_to=original["id"])
    gm = imported(exported(party.gm))
    assert quotes(gm) == ["Who is there?"]
    assert [mention.text for mention in gm.page().select(".mention")] == ["@okafor"]
