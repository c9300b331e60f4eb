"""What a browser needs to keep the site as an app. Neither says anything of who is asking."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    home = reverse("home")
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": home,
        "name": "Pulsetable",
        "description": "Tabletop RPGs at one live, shared table.",
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": "#17130e",
        "theme_color": "#1b1812",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker's scope is the folder that it is served from, so this one can't come from `static/`."""
    script = settings.BASE_DIR / "static/js/service_worker.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8")
