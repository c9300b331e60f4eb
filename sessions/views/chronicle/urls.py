from django.urls import include, path

from sessions.chronicle.exports import FORMATS
from sessions.views.chronicle import discord, display, evenings, library, reading, recaps, sharing

# Served under two namespaces. A page's `{% url "chronicle:…" %}` stays in the one that it was reached by.
pages = [
    path("", reading.contents, name="contents"),
    path("log/", reading.log, name="log"),
    path("sessions/<slug:session_id>/", recaps.recap, name="recap"),
    path("replay/<slug:part_id>/", reading.replay, name="replay"),
    path("preview.png", reading.preview, name="preview"),
]

# A seat has the library's own pages.
by_link = [
    *pages,
    path("library/", library.shelves, name="library"),
    path("library/<slug:prop_id>/", library.one_prop, name="prop"),
    path("library/<slug:prop_id>/<slug:image_id>/", library.picture, name="picture"),
]

campaign = [
    path("evening/", evenings.at_the_table, name="evening"),
    path("recap-at/<slug:entry_id>/", evenings.recap_at),
    path("next/", evenings.schedule, name="schedule"),
    path("next.ics", evenings.calendar, name="calendar"),
    path("links/", sharing.links_page, name="shared-links"),
    path("links/new/", sharing.make_link, name="make-link"),
    path("links/<slug:share_id>/revoke/", sharing.revoke_link, name="revoke-link"),
    path("links/display/", display.direct, name="direct-display"),
    path("discord/", discord.discord_page, name="discord"),
    path("discord/disconnect/", discord.disconnect, name="discord-disconnect"),
    *(path(f"export/{name}/", sharing.export, {"name": name}, name=f"export-{name}") for name in FORMATS),
]

urlpatterns = [
    path("campaigns/<slug:door>/chronicle/", include((pages, "chronicle"))),
    path("campaigns/<slug:campaign_id>/chronicle/", include(campaign)),
    path("shared/<slug:door>/", include((by_link, "chronicle"), namespace="shared")),
    path("overlay/<slug:key>/", sharing.overlay, name="overlay"),
    path("display/<slug:key>/", display.page, name="display"),
    path("display/<slug:key>/frames/", display.poll, name="display-frames"),
    path("display/<slug:key>/join.svg", display.join_code, name="display-join-code"),
    path("display/<slug:key>/pictures/<slug:image_id>/", display.picture, name="display-picture"),
]
