from django.urls import path

from sessions.views.phones import installing, notifications

urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path(
        "campaigns/<slug:campaign_id>/notifications/", notifications.notifications_page, name="notifications"
    ),
    path("campaigns/<slug:campaign_id>/notifications/off/", notifications.turn_off, name="notifications-off"),
]
