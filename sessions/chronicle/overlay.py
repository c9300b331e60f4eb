"""What a stream shows: the centrepiece, and the latest results."""

from django.db.models import Q
from django.template.loader import render_to_string

from sessions.chronicle.chronicle import Chronicle
from sessions.commands.table import Table
from sessions.journal import feed
from sessions.models import Campaign
from sessions.table_page.entry_html import render_entries
from sessions.table_page.panels import Panels

RESULTS_SHOWN = 3
_LOOKING_BACK = 60


def overlay_html(campaign: Campaign) -> str:
    chronicle = Chronicle.of_the_public(campaign)
    latest = feed.select(chronicle.viewer, ~Q(kind="say"), most=_LOOKING_BACK, backwards=True)
    results = [entry for _, entry in latest if entry.stands and chronicle.is_result(entry)]
    stage = Panels(Table(campaign), here=frozenset()).seen_by(chronicle.viewer)["stage"]
    context = {"stage": stage.html, "entries": render_entries(results[:RESULTS_SHOWN])}
    return render_to_string("log/parts/overlay.html", context)
