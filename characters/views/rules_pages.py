from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.games import all_games, builder_or_404


@require_safe
def rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, f"games/{slug}/rules.html", {"game": builder_or_404(slug).game})


@require_safe
def credits_page(request: HttpRequest) -> HttpResponse:
    return render(request, "credits.html", {"games": all_games()})
