from django.urls import path

from sessions.views.files import cases, moving, starters

urlpatterns = [
    path("import/", moving.import_page, name="import"),
    path("claim/<slug:invite>/", moving.claim_page, name="claim"),
    path("campaigns/<slug:campaign_id>/files/campaign.json", moving.export_campaign, name="export-campaign"),
    path("campaigns/<slug:campaign_id>/cases/import/", cases.import_case, name="import-case"),
    path("campaigns/<slug:campaign_id>/cases/ready-made/", starters.ship_case, name="ship-case"),
    path("campaigns/<slug:campaign_id>/cases/rolled/", starters.roll_case, name="roll-case"),
    path("campaigns/<slug:campaign_id>/cases/<slug:case_id>/case.zip", cases.export_case, name="export-case"),
    path(
        "characters/<slug:character_id>/files/character.json",
        moving.export_character,
        name="export-character",
    ),
]
