from django.urls import include, path

from config.health import healthz
from sessions.api import api

handler500 = "config.problems.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", api.urls),
    path("", include("characters.urls")),
    path("", include("sessions.urls")),
]
