from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.accounts.signing_in import visitor
from characters.builders.base import Builder
from characters.builders.drafts import Draft
from characters.builders.edits import Edit
from characters.games import builders
from characters.sheets.rows import as_rules_know
from characters.views.building import builder_page
from sessions.campaigns.access import sheet_or_404
from sessions.campaigns.sheets.revising import revise


def revise_page(request: HttpRequest, character_id: str) -> HttpResponse:
    access = sheet_or_404(visitor(request), character_id)
    row, builder_class = access.character, builders()[access.character.game]
    if not (access.private and builder_class.game.revisable):
        raise Http404

    def save(draft: Draft, builder: Builder, answers: dict[str, Any]) -> HttpResponse:
        revise(access, builder.character_fields(answers))
        return redirect(row)

    character = as_rules_know([row])[row.id]
    edit = Edit(character, builder_class.answers_of(character))
    return builder_page(
        request,
        builder_class,
        tables={},
        draft_name=row.id,
        finish=save,
        edit=edit,
        campaign_id=access.seat and access.seat.campaign_id,
    )
