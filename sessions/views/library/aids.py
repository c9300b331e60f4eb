"""What the library's scripts ask for while someone writes or reads."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.html import format_html_join
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.signing_in import visitor
from characters.plumbing import rates
from rules import Refusal
from sessions.campaigns.access import gm_seat_or_404, viewing_seat_or_404
from sessions.commands.answers import refused
from sessions.journal.audiences import Viewer
from sessions.library import finding, images, links, random_tables, reading, shown
from sessions.library.fields import TEXT_LENGTH
from sessions.models import Case
from sessions.views.library.opened import address_of
from sessions.views.library.shelves import KINDS, ON_A_PAGE

MOST_SAID = 50


@require_safe
@never_cache
def completions(request: HttpRequest, campaign_id: str) -> HttpResponse:
    found = finding.complete(Viewer.at(viewing_seat_or_404(request, campaign_id)), request.GET.get("q", ""))
    offers = [{"name": each.name, "kind": KINDS.get(each.kind, ["Character"])[0]} for each in found]
    return JsonResponse({"completions": offers})


@require_safe
@never_cache
def said(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Where the links in some talk lead, each named as `<entry>.<number>`. Those that lead nowhere are left out."""
    viewer, targets = Viewer.at(viewing_seat_or_404(request, campaign_id)), {}
    for link in request.GET.getlist("link")[:MOST_SAID]:
        entry, _, number = link.partition(".")
        readable = entry.isalnum() and number.isdecimal() and len(number) < 5
        if readable and (target := links.said(viewer, entry, int(number))):
            prop = None if target.kind == "character" else target.id
            targets[link] = {"href": address_of(campaign_id, target), "prop": prop}
    return JsonResponse(targets)


@require_POST
def preview(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat, text = viewing_seat_or_404(request, campaign_id), request.POST.get("text", "")
    if not seat.plays:
        raise Http404
    try:
        rates.COMMANDS.count(seat.id)
        if len(text) - text.count("\r") > TEXT_LENGTH:
            raise Refusal(f"A text is limited to {TEXT_LENGTH:,} characters.")
        tidied = random_tables.tidied(text) if request.POST.get("kind") == "table" else text
        html = reading.preview(Viewer.at(seat), tidied, partial(address_of, campaign_id))
        return JsonResponse({"html": html})
    except Refusal as refusal:
        return JsonResponse(refused(refusal))


@require_POST
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    try:
        if not (file := request.FILES.get("file")):
            raise Refusal("Choose a picture.")
        return JsonResponse({"image": images.store(gm, file).id})
    except Refusal as refusal:
        return JsonResponse(refused(refusal))


@require_safe
@never_cache
def options(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """For a console's select: the cases, or the props of one kind. A running case's come first."""
    viewer, of = Viewer.at(gm_seat_or_404(visitor(request), campaign_id)), request.GET.get("of", "")
    if of == "case":
        cases = sorted(shown.cases(viewer), key=lambda case: case.state == Case.State.CLOSED)
        idle = all(case.state != Case.State.RUNNING for case in cases)
        choices = [
            (case.id, " data-waiting" if idle and case.state == Case.State.PREPARING else "", case.title)
            for case in cases
        ]
    else:
        props = shown.visible(viewer).filter(kind=of if of in KINDS else "", author=None)
        props, running = props.order_by("order", "created_at"), {"case__state": Case.State.RUNNING}
        choices = [
            (prop, "", title)
            for part in (props.filter(**running), props.exclude(**running))
            for prop, title in part.values_list("id", "title")[:ON_A_PAGE]
        ]
    return HttpResponse(format_html_join("", '<option value="{}"{}>{}</option>', choices))
