"""What one agent's attempt costs the rest of a table of five."""

import json
from uuid import uuid4

import pytest

from rules.tva import TVA
from sessions.live.live_table import LiveTable
from sessions.live.readers import PageReader
from tests.rules.tva.office import Office
from tests.support.cast import AGENT, Caller

# From 60, the sixth enters the target zone, and the eighth leaves it while earning CP.
TEN_ATTEMPTS = [[4, 5, 6]] * 6 + [[6, 3, 3], [6, 3, 3], [1, 1, 1], [4, 4, 4]]


def test_a_teammate_is_sent_only_the_entry_and_a_little_of_the_stage(party):
    for name in ("Lindgren", "Adler", "Moreau"):
        Caller(name).join(party.gm, **AGENT, name=name)
    gm, ren = party.dive().gm, party.ren
    table, teammate, at_the_console = (
        LiveTable(gm.campaign),
        PageReader(party.mika.seat, 0),
        PageReader(gm.seat, 0),
    )
    table.frames_for([teammate, at_the_console])
    for number, faces in enumerate(TEN_ATTEMPTS):
        fields = {"id": uuid4(), "action": "tva.attempt", "attribute": "force", "faces": faces}
        table.submit(gm.campaign, ren.seat, fields)
        frames, _ = table.frames_for([teammate, at_the_console])
        assert json.loads(frames[teammate])["panels"].keys() == {"stage"}
        assert len(frames[teammate]) <= 2000
        if number < 5:
            assert json.loads(frames[at_the_console])["panels"].keys() == {"stage"}


@pytest.mark.parametrize(("knows", "stirred"), [("thief", False), ("doctor", True), ("papers", True)])
def test_a_teammates_roll_stirs_only_the_controls_of_those_who_could_help_them(knows, stirred):
    office = Office().hire("bo", knows=[knows]).dive()
    before = TVA.actions_depend_on(office.situation, "bo")
    office.roll("force", 1, 1, 1, risky=True)
    assert (TVA.actions_depend_on(office.situation, "bo") != before) is stirred
