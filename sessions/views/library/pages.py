"""The library's front page, its search, and a prop to read."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.plumbing import rates
from rules import Refusal
from sessions.campaigns.access import viewing_seat_or_404
from sessions.commands.form_fields import fields_of
from sessions.commands.submit import submit
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.library import finding, shown
from sessions.views.library import opened
from sessions.views.library.shelves import contents, library_page

_OPENS_WHAT_IT_MAKES = {"prop.duplicate": ("read-prop", "prop"), "case.duplicate": ("case", "case")}


@require_safe
@never_cache
def home(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = viewing_seat_or_404(request, campaign_id)
    return library_page(request, seat, None, "home", contents(request, Viewer.at(seat), None))


@require_safe
@never_cache
def search(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = Viewer.at(viewing_seat_or_404(request, campaign_id))
    words, past = request.GET.get("q", "").strip(), request.GET.get("past", "")
    context: dict[str, object] = {"campaign_id": campaign_id, "words": words, "past": past}
    try:
        context["found"] = finding.search(viewer, words, past) if words else None
    except Refusal as refusal:
        context["refusal"] = refusal
    return render(request, "library/found.html", context)


@require_safe
@never_cache
def one_prop(request: HttpRequest, campaign_id: str, prop_id: str) -> HttpResponse:
    """Whoever may change it is sent to its editor."""
    seat = viewing_seat_or_404(request, campaign_id)
    prop = shown.find(Viewer.at(seat), prop_id)
    if prop is None:
        return library_page(request, seat, None, "gone", {})
    if prop.author_id == seat.id and seat.plays:
        return redirect("edit-note", campaign_id, prop.id)
    if seat.is_gm and not prop.author_id:
        return redirect("edit-prop", campaign_id, prop.id)
    return library_page(request, seat, None, "prop", opened.to_read(seat, prop, dice=False))


@require_POST
def send_command(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The button that was pressed may add `fields`, as a query string, and name the only others that it `takes`."""
    seat, form = viewing_seat_or_404(request, campaign_id), request.POST.copy()
    if not seat.plays:
        raise Http404
    form.update(type(form)(form.get("fields", "")))
    takes, back = {"id", "action", *form.get("takes", "").split()}, form.get("back", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("library", args=[campaign_id])
    try:
        rates.COMMANDS.count(seat.id)
        fields = {name: value for name, value in fields_of(form).items() if name in takes}
        if "props" in takes and "props" not in fields:
            raise Refusal("Tick some props first.")
        command = submit(campaign_id, seat.id, fields)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    if made := _OPENS_WHAT_IT_MAKES.get(fields["action"]):
        route, fact = made
        return redirect(route, campaign_id, feed.of_command(Viewer.at(seat), command)[0].facts[fact])
    return redirect(back)
