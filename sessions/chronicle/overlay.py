"""What a stream shows: the centrepiece, and the latest results."""

from django.template.loader import render_to_string

from sessions.commands.table import Table
from sessions.journal.audiences import Viewer
from sessions.models import Campaign
from sessions.table_page import results
from sessions.table_page.entry_html import render_entries
from sessions.table_page.panels import Panels

RESULTS_SHOWN = 3


def overlay_html(campaign: Campaign) -> str:
    viewer = Viewer.of_the_public(campaign.id)
    stage = Panels(Table(campaign), here=frozenset()).seen_by(viewer)["stage"]
    context = {"stage": stage.html, "entries": render_entries(results.latest(viewer, RESULTS_SHOWN))}
    return render_to_string("log/parts/overlay.html", context)
