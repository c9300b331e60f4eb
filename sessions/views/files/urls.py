from django.urls import path

from sessions.views.files import moving

urlpatterns = [
    path("import/", moving.import_page, name="import"),
    path("claim/<slug:invite>/", moving.claim_page, name="claim"),
    path("campaigns/<slug:campaign_id>/files/campaign.json", moving.export_campaign, name="export-campaign"),
    path(
        "characters/<slug:character_id>/files/character.json",
        moving.export_character,
        name="export-character",
    ),
]
