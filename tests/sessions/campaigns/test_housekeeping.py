from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.test import Client
from django.utils import timezone

from characters.games import builders
from characters.models import Character, Person
from config import jobs
from sessions.campaigns import housekeeping
from sessions.models import Campaign, Command
from tests.support.cast import AGENT, Caller


def tidy(days_from_now):
    housekeeping.tidy(timezone.now() + timedelta(days=days_from_now))


def practise(browser, game="tva"):
    return browser.post(f"/games/{game}/practice/").url


@pytest.mark.parametrize("game", builders())
def test_a_practice_table_goes_after_a_week_with_its_stand_ins(db, game):
    browser = Client()
    table = practise(browser, game)
    tidy(6.9)
    assert browser.get(table).status_code == 200
    tidy(7.1)
    assert browser.get(table).status_code == 404
    assert (Character.objects.count(), Person.objects.count()) == (0, 1)


def test_an_old_practice_table_that_is_still_played_at_stays(db):
    browser = Client()
    table = practise(browser)
    Command.objects.filter(pk=Command.objects.latest("pk").pk).update(at=timezone.now() + timedelta(days=5))
    tidy(10)
    assert browser.get(table).status_code == 200


def test_what_a_practising_gm_owns_stays(party):
    practise(party.ren.pages)
    before = party.ren.log(), party.ren.sheet()
    tidy(3000)
    assert (party.ren.log(), party.ren.sheet()) == before
    assert list(Campaign.objects.values_list("id", flat=True)) == [party.gm.campaign]


def test_after_thirty_days_only_a_guest_who_owns_nothing_goes(party):
    Caller("Empty-handed")
    Caller("Builder").post("/characters", **AGENT, name="Ito")
    Caller("Spectator").join(party.gm)
    Person.objects.create(name="Account", username="account")
    Person.objects.create(name="Back lately", last_login=timezone.now() + timedelta(days=20))
    everyone = set(Person.objects.values_list("name", flat=True))
    tidy(29.9)
    assert Person.objects.count() == len(everyone)
    tidy(30.1)
    assert everyone - set(Person.objects.values_list("name", flat=True)) == {"Empty-handed"}


def test_the_server_tidies_once_an_hour_however_many_workers_ask(monkeypatch):
    rounds = []
    monkeypatch.setattr(housekeeping, "tidy", rounds.append)

    async def ask_twice():
        await housekeeping.tidy_if_due()
        await housekeeping.tidy_if_due()

    async_to_sync(ask_twice)()
    assert len(rounds) == 1
    assert housekeeping.tidy_if_due in jobs.JOBS
