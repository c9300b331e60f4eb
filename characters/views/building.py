"""The builder's page. A draft lives in the session, so going back or reloading loses nothing."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from characters.accounts.signing_in import visitor_or_new_guest
from characters.builders.base import WHOLE, Builder
from characters.builders.edits import Edit
from characters.games import builder_or_404
from characters.models import Character
from characters.plumbing import rates
from characters.sheets.rows import enrol, server_dice
from rules import Refusal
from rules.play import Tables

Finish = Callable[[Builder, dict[str, Any]], HttpResponse]
"""What becomes of a valid form's answers."""


def enrolling(request: HttpRequest, then: Callable[[Character], HttpResponse]) -> Finish:
    def finish(builder: Builder, answers: dict[str, Any]) -> HttpResponse:
        new = builder.create(answers)
        owner = visitor_or_new_guest(request)
        rates.CREATIONS.count(owner.id)
        with transaction.atomic():
            return then(enrol(owner, builder.game, new))

    return finish


def build(request: HttpRequest, slug: str) -> HttpResponse:
    return builder_page(
        request, builder_or_404(slug), tables={}, draft_name=slug, finish=enrolling(request, redirect)
    )


@never_cache
def builder_page(
    request: HttpRequest,
    builder_class: type[Builder],
    *,
    tables: Tables,
    draft_name: str,
    finish: Finish,
    edit: Edit | None = None,
    **context: Any,
) -> HttpResponse:
    key = f"draft:{draft_name}"
    draft = request.session.get(key, {"answers": dict(edit.saved) if edit else {}})
    builder = builder_class(draft, tables, server_dice(), edit.character if edit else None)
    form = None
    if request.method == "POST":
        builder.take(request.POST)
        if edit:
            edit.merge(builder.answers, request.POST.get("began_with", ""))
        if step := request.POST.get("roll"):
            builder.roll(step)
        request.session[key] = builder.draft
        if "finish" in request.POST or step == WHOLE:
            form = builder.bound_form()
            try:
                if edit:
                    edit.flag_clashes(form)
                if form.is_valid():
                    response = finish(builder, form.cleaned_data)
                    del request.session[key]
                    return response
            except Refusal as refusal:
                form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
                context["refusal"] = refusal
        elif not request.htmx:  # type: ignore[attr-defined]
            return redirect(request.path)

    form = form or builder.form()
    context |= {
        "game": builder.game,
        "form": form,
        "rows": builder.rows(form),
        "builder": builder,
        "edit": edit,
    }
    return render(request, f"games/{builder.game.slug}/builder.html", context)
