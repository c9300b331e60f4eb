from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.accounts.signing_in import visitor, visitor_or_new_guest
from characters.games import all_games, builder_or_404, game_named
from characters.models import Person
from characters.plumbing import rates
from characters.sheets.rows import as_rules_know
from rules import Refusal
from sessions.campaigns import membership
from sessions.campaigns.practice import open_practice_table
from sessions.files.cases.starters import add_shipped_case
from sessions.models import Seat
from sessions.table_page.catching_up import Unread, unread, waiting_on
from sessions.views.forms import CampaignForm

MOST_FOLLOWED = 30
"""The newest campaigns, whose news the home page looks up."""


@dataclass(frozen=True)
class Card:
    url: str
    title: str
    game: str
    detail: str
    unread: Unread | None = None
    waiting: Sequence[str] = ()
    upcoming: datetime | None = None


def home(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    if not (person or settings.SIGN_UPS):
        return render(request, "by_invite.html", {"games": all_games()})
    form = CampaignForm(
        request.POST if request.method == "POST" else None, initial={"name": person and person.name}
    )
    if form.is_valid():
        new = form.cleaned_data
        try:
            person = visitor_or_new_guest(request, new["name"])
            rates.CREATIONS.count(person.id)
            gm = membership.start_campaign(person, new["title"], game_named(new["game"]), name=new["name"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("choose-rules" if game_named(new["game"]).rulebook else "seats", gm.campaign_id)
    return render(
        request, "home.html", {"form": form, "games": all_games(), **(_belongings(person) if person else {})}
    )


def _belongings(person: Person) -> dict[str, list[Card]]:
    seats = list(
        person.seats.taken()
        .select_related("campaign", "character")
        .order_by("campaign__archived", "campaign__practice", "-created_at")
    )
    rows = list(person.characters.order_by("-created_at"))
    characters, seated_in = as_rules_know(rows), {seat.character_id: seat.campaign.title for seat in seats}
    cards = {"campaigns": [_campaign_card(seat, followed=n < MOST_FOLLOWED) for n, seat in enumerate(seats)]}
    for row in rows:
        game = game_named(row.game)
        detail = " · ".join(filter(None, [game.summary(characters[row.id]), seated_in.get(row.id)]))
        shelf = "retired" if row.retired and row.id not in seated_in else "characters"
        cards.setdefault(shelf, []).append(Card(row.get_absolute_url(), row.name, game.title, detail))
    return cards


def _campaign_card(seat: Seat, *, followed: bool) -> Card:
    campaign = seat.campaign
    part = {"gm": "You are the GM", "spectator": "You are watching"}.get(seat.role, "No character yet")
    if seat.character:
        part = f"You play {seat.character.name}"
    card = Card(campaign.get_absolute_url(), campaign.title, game_named(campaign.game).title, part)
    if campaign.archived:
        return replace(card, detail=f"Archived · {part}")
    card = replace(card, upcoming=campaign.upcoming)
    return (
        replace(card, unread=unread(seat), waiting=waiting_on(seat))
        if followed and not campaign.practice
        else card
    )


@require_POST
def practise(request: HttpRequest, slug: str) -> HttpResponse:
    game = builder_or_404(slug).game
    rates.PRACTICE_TABLES.count_address(request)
    person = visitor_or_new_guest(request)
    try:
        return redirect(open_practice_table(person, game, add_shipped_case, guided="guided" in request.POST))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
