from django.urls import include, path

from sessions.views.leaving import pages

campaign = [
    path("files/", pages.campaign_page, name="campaign-files"),
    path("archive/", pages.archive, {"archived": True}, name="archive-campaign"),
    path("reopen/", pages.archive, {"archived": False}, name="reopen-campaign"),
    path("leave/", pages.leave, name="leave-campaign"),
]

character = [
    path("files/", pages.character_page, name="character-files"),
    path("retire/", pages.retire, {"retired": True}, name="retire-character"),
    path("recall/", pages.retire, {"retired": False}, name="recall-character"),
]

urlpatterns = [
    path("campaigns/<slug:campaign_id>/", include(campaign)),
    path("characters/<slug:character_id>/", include(character)),
    path("account/delete/", pages.account_page, name="delete-account"),
]
