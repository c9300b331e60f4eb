from django.test import Client
from django.urls import clear_script_prefix, set_script_prefix

from tests.sessions.notifications.rounds import notify_all, whisper


def test_under_a_sub_path_the_app_keeps_to_it_and_a_notification_leads_within_it(party, phone):
    whisper(party)
    set_script_prefix("/table/")
    try:
        app = Client().get("/manifest.webmanifest").json()
        notify_all()
    finally:
        clear_script_prefix()
    assert (app["id"], app["start_url"], app["scope"]) == ("/table/",) * 3
    assert phone.received[-1]["table"] == f"campaigns/{party.ren.campaign}/"


def test_a_browser_checks_for_a_new_service_worker_each_time(client):
    assert client.get("/service-worker.js")["Cache-Control"] == "no-cache"
