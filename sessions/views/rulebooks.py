"""A campaign's own rules: reading them, taking their file, and changing them for a preset or a file."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.accounts.signing_in import visitor
from characters.games import builders, game_named
from characters.plumbing import rates
from characters.plumbing.download import Download
from rules import Refusal, Rulebook
from sessions.campaigns.access import gm_seat_or_404, seat_or_404, viewing_seat_or_404
from sessions.campaigns.rulebooks import billing, without_its_party
from sessions.commands.form_fields import fields_of
from sessions.commands.submit import submit
from sessions.models import Seat

_MOST_BYTES_A_CHARACTER = 4


def _rulebook_or_404(seat: Seat) -> Rulebook:
    if rulebook := game_named(seat.campaign.game).rulebook:
        return rulebook
    raise Http404


@require_safe
@never_cache
def rules_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = viewing_seat_or_404(request, campaign_id)
    game = game_named(seat.campaign.game)
    if game.rulebook is None:
        return redirect("rules", game.slug)
    view = game.rulebook.view(without_its_party(seat.campaign), gm=seat.is_gm)
    context = {"game": game, "campaign_id": campaign_id, "rulebook": view, "is_gm": seat.is_gm}
    return render(request, f"games/{game.slug}/rules.html", context)


@require_safe
def download(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    seat = seat_or_404(visitor(request), campaign_id)
    rulebook, situation = _rulebook_or_404(seat), without_its_party(seat.campaign)
    text = rulebook.text(situation, gm=seat.is_gm)
    return Download([text.encode()], "text/plain; charset=utf-8", rulebook.title(situation), rulebook.suffix)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def choose_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    campaign, rulebook, refusal = gm.campaign, _rulebook_or_404(gm), None
    is_new = campaign.game not in campaign.scenes
    if request.method == "POST":
        try:
            rates.COMMANDS.count(gm.id)
            fields = fields_of(request.POST) | {"action": rulebook.action}
            if "preset" not in fields:
                fields["text"] = _uploaded(request, rulebook)
            submit(campaign_id, gm.id, fields)
        except Refusal as error:
            refusal = error
        else:
            campaign.refresh_from_db()
            messages.success(request, f"The table plays {billing(campaign).title}.")
            return redirect("seats" if is_new else "campaign-rules", campaign_id)
    context = {
        "campaign_id": campaign_id,
        "title": campaign.title,
        "game": game_named(campaign.game),
        "playing": None if is_new else billing(campaign).title,
        "refusal": refusal,
        "has_editor": builders()[campaign.game].rules_editor is not None,
    }
    return render(request, "campaign/choose_rules.html", context)


def _uploaded(request: HttpRequest, rulebook: Rulebook) -> str:
    file = request.FILES.get("file")
    if file is None or not file.size:
        raise Refusal(f"Choose a {rulebook.suffix} file that is not empty.", field="text")
    if file.size > _MOST_BYTES_A_CHARACTER * rulebook.most_characters:
        raise Refusal(
            f"That file is too long: the limit is {rulebook.most_characters:,} characters.", field="text"
        )
    try:
        return str(file.read().decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("That file is not plain text. Save it as UTF-8.", field="text") from None
