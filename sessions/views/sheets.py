"""A character's sheet. It is served from here because who may see one depends on the seats."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from characters.accounts.signing_in import visitor
from characters.games import builder_or_404, game_named
from characters.models import Character, Person
from characters.plumbing import rates
from characters.sheets import notes
from characters.sheets.notes import NoteForm
from characters.sheets.rows import as_rules_know
from characters.views.building import builder_page, enrolling
from rules import Input, Refusal
from rules.fields import Id
from rules.refusals import read
from sessions.campaigns.access import SheetAccess, sheet_or_404
from sessions.campaigns.sheets import companions, lives
from sessions.campaigns.sheets import notes as held_notes
from sessions.commands.form_fields import fields_of
from sessions.journal.audiences import Viewer
from sessions.library import shown

LEDGER_LINES_A_PAGE = 100


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sheet_page(request: HttpRequest, character_id: str) -> HttpResponse:
    person = visitor(request)
    if person is None:
        raise Http404
    access = sheet_or_404(person, character_id)
    if request.method == "POST":
        return _change_link(request, person, access)
    row, game = access.character, game_named(access.character.game)
    tables = [seat.campaign for seat in (access.seat, *access.visits) if seat]
    context: dict[str, Any] = {
        "game": game,
        "character_id": row.id,
        "name": row.name,
        "portrait_key": row.portrait_key,
        "owned": access.owned,
        "view": game.sheet_view(as_rules_know([row])[row.id]),
        "sheet_template": f"games/{game.slug}/sheet.html",
        "tables": tables,
        "campaign_id": tables[0].id if len(tables) == 1 else None,
        "companion": companions.visible_companion(access),
        "invitations": companions.invitations(access) if access.owned else [],
    }
    if access.seat:
        context |= {"held": shown.held_by(Viewer.at(access.seat), row.id), "held_in": access.seat.campaign_id}
    if game.visits_as:
        context["lives"] = lives.lives(person, access)
        context["possible_hosts"] = companions.possible_hosts(row) if access.owned else {}
        context["first_link"] = bool(context["possible_hosts"]) and not (tables or context["lives"])
    if access.private:
        context["notes"] = notes.read_notes(row).values()
        ledger = Paginator(row.ledger.order_by("-pk"), LEDGER_LINES_A_PAGE).get_page(
            request.GET.get("ledger")
        )
        context |= {"ledger": ledger, "deeds": lives.deeds(person, access, ledger)}
    return render(request, "sheet/page.html", context)


class LinkChange(Input):
    """Sent from either sheet. With no `companion` and nothing to `roll`, it unlinks."""

    host: Id
    companion: Id | None = None
    roll: Id | None = None


def _change_link(request: HttpRequest, person: Person, access: SheetAccess) -> HttpResponse:
    try:
        rates.COMMANDS.count(person.id)
        change = read(LinkChange, fields_of(request.POST))
        host = sheet_or_404(person, change.host)
        if change.roll:
            rates.CREATIONS.count(person.id)
            companions.roll_and_link(host, change.roll)
        else:
            companions.link(host, change.companion)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(access.character)
    return _to_the_table(host, sheet_or_404(person, change.host).character.companion, or_to=access.character)


def _to_the_table(host: SheetAccess, companion: Character | None, *, or_to: Character) -> HttpResponse:
    if host.seat and companion and companions.is_welcome(host, companion.game):
        return redirect(host.seat.campaign)
    return redirect(or_to)


def build_companion(request: HttpRequest, character_id: str, slug: str) -> HttpResponse:
    host, builder_class = sheet_or_404(visitor(request), character_id), builder_or_404(slug)
    if not (host.owned and builder_class.game in companions.visitors_of(host.character)):
        raise Http404

    def link(companion: Character) -> HttpResponse:
        try:
            companions.link_new(host, companion)
        except Refusal as refusal:
            messages.error(request, f"{companion.name} is saved, but not linked. {refusal}")
            return redirect(companion)
        return _to_the_table(host, companion, or_to=host.character)

    return builder_page(
        request,
        builder_class,
        tables={},
        draft_name=f"{character_id}-{slug}",
        finish=enrolling(request, link),
        campaign_id=host.seat and host.seat.campaign_id,
    )


@require_POST
def save_note(request: HttpRequest, character_id: str, field: str) -> HttpResponse:
    access = sheet_or_404(visitor(request), character_id)
    if not access.private or field not in game_named(access.character.game).notes:
        raise Http404
    form, conflict = NoteForm(request.POST), False
    if form.is_valid():
        try:
            held_notes.save_note(access, field, form.cleaned_data["text"], form.cleaned_data["revision"])
        except notes.NoteConflict:
            conflict = True
    context = {"note": notes.read_notes(access.character)[field], "form": form, "conflict": conflict}
    return render(request, "sheet/note_status.html", context)
