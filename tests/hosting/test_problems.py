from unittest.mock import Mock

from characters.plumbing.heavy import TooHeavy


def test_a_page_that_is_too_heavy_to_draw_says_so(client, monkeypatch):
    refusal = TooHeavy("It would take too long.")
    monkeypatch.setattr("config.health.try_a_write", Mock(side_effect=refusal))
    response = client.get("/healthz")
    assert (response.status_code, "It would take too long." in response.text) == (422, True)
