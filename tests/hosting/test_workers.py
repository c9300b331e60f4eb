"""Seats of one table on different workers or machines."""

from tests.support.cast import Caller, Party
from tests.support.server import pulsetable
from tests.support.sockets import at, page_socket, stream
from tests.support.waiting import early_in_a_minute, eventually


def is_here(gm, name):
    row = gm.page().select_one("#party").find("b", string=name).parent
    return row.text.strip().endswith("here")


def test_more_than_one_worker_without_redis_is_refused_with_the_reason(tmp_path):
    result = pulsetable("serve", "--data", tmp_path, "--port", 0, "--workers", 2)
    assert result.returncode == 1
    assert "More than one worker needs Redis" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_roll_on_one_machine_reaches_its_audience_on_another(two_machines):
    one, other = two_machines
    party = Party.gather(one.url)
    with stream(party.mika, other.url) as mika, page_socket(party.gm, other.url) as gm:
        party.ren.do("roll", expression="1d6 CANARY", audience="gm")
        party.ren.do("say", text="Over")
        gm.until("CANARY")
        mika.until("Over")
    assert "CANARY" not in str(mika.entries)


def test_a_seat_is_here_while_it_has_a_socket_on_any_machine(two_machines):
    one, other = two_machines
    party = Party.gather(one.url)
    assert not is_here(party.gm, "Ren")
    with stream(party.ren, other.url), page_socket(party.gm) as gm:
        assert is_here(party.gm, "Ren")
        with stream(party.ren, one.url):
            pass
        party.gm.do("say", text="Still there?")
        gm.until("Still there?")
        eventually(lambda: is_here(party.gm, "Ren"))
    eventually(lambda: not is_here(party.gm, "Ren"))


def test_a_rate_limit_is_counted_across_machines(two_machines):
    one, other = two_machines
    gail = Caller("Gail", one.url)
    callers = [gail, at(other, gail)]
    early_in_a_minute()
    answers = [callers[n % 2].call("POST", "/campaigns", {}).status_code for n in range(62)]
    assert answers == [422] * 60 + [429] * 2


def test_a_token_revoked_on_one_machine_ends_its_stream_on_another(two_machines):
    one, other = two_machines
    ren = Party.gather(one.url).ren
    with stream(ren, other.url) as line:
        assert ren.call("DELETE", "/token").status_code == 204
        assert line.close_code() == 4401
