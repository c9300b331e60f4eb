"""The page of every builder, and of every edit.

A sent form is kept as a draft and answered by a redirect, so a reload or Back only ever reads. A builder goes on
with its latest draft. An Edit page starts from the saved sheet, and offers any draft that was left.
"""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from characters.accounts.signing_in import visitor, visitor_or_new_guest
from characters.builders.base import WHOLE, Builder
from characters.builders.drafts import Draft, Drafts
from characters.builders.edits import Edit
from characters.games import builder_or_404
from characters.models import Character
from characters.plumbing import rates
from characters.sheets.rows import enrol, server_dice
from rules import Refusal
from rules.play import Tables

Finish = Callable[[Draft, Builder, dict[str, Any]], HttpResponse]
"""What becomes of a valid form's answers."""


def enrolling(request: HttpRequest, then: Callable[[Character], HttpResponse]) -> Finish:
    def finish(draft: Draft, builder: Builder, answers: dict[str, Any]) -> HttpResponse:
        new = builder.create(answers)
        owner = visitor_or_new_guest(request)
        rates.CREATIONS.count(owner.id)
        try:
            with transaction.atomic():
                return then(enrol(owner, builder.game, new, draft.character_id(owner)))
        except IntegrityError:
            if made := _made_from(request, draft):  # The same form was sent twice at once.
                return redirect(made)
            raise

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
    drafts, posted, is_live = (
        Drafts(request.session, draft_name),
        request.POST,
        "HX-Request" in request.headers,
    )
    drafts.discard(posted.get("discard", ""))
    draft = drafts.named(posted.get("draft") or request.GET.get("draft", ""))
    if draft is None:
        draft = Draft() if edit else next(iter(drafts.newest_first()), Draft())
    if made := _made_from(request, draft):
        drafts.discard(draft.id)
        if request.method != "POST":
            return redirect(request.path)
        messages.info(request, f"You had already finished {made.name}.")
        return HttpResponseClientRedirect(made.get_absolute_url()) if is_live else redirect(made)

    answers = draft.answers or (dict(edit.saved) if edit else {})
    builder = builder_class(
        {"answers": answers, "rolls": draft.rolls}, tables, server_dice(), edit.character if edit else None
    )
    if request.method == "POST":
        builder.take(posted)
    if edit:
        edit.merge(builder.answers, posted.get("began_with", draft.began_with))
    if request.method == "POST":
        if step := posted.get("roll"):
            builder.roll(step)
        draft.refusals = []
        if ("finish" in posted or step == WHOLE) and (done := _try_to_finish(draft, builder, edit, finish)):
            drafts.discard(draft.id)
            return done
        draft.answers, draft.rolls = builder.answers, builder.rolls
        draft.began_with = edit.began_with if edit else ""
        drafts.keep(draft)
        if not is_live:
            return redirect(f"{request.path}?draft={draft.id}")

    refusals = [Refusal(sentence, field=field) for sentence, field in draft.refusals]
    form = _with_faults(builder.bound_form(), refusals) if draft.checked else builder.form()
    context |= {
        "game": builder.game,
        "form": form,
        "rows": builder.rows(form),
        "builder": builder,
        "draft_id": draft.id,
        "refusal": next(iter(refusals), None),
        "edit": edit,
        "left_unsaved": _left_unsaved(drafts, draft, edit, form) if edit else {},
    }
    return render(request, f"games/{builder.game.slug}/builder.html", context)


def _made_from(request: HttpRequest, draft: Draft) -> Character | None:
    person = visitor(request)
    return Character.objects.filter(pk=draft.character_id(person)).first() if person else None


def _try_to_finish(draft: Draft, builder: Builder, edit: Edit | None, finish: Finish) -> HttpResponse | None:
    """If it can't be done, the draft remembers why."""
    form, refusals = builder.bound_form(), edit.report_clashes() if edit else []
    if form.is_valid() and not refusals:
        try:
            return finish(draft, builder, form.cleaned_data)
        except Refusal as refusal:
            refusals = [refusal]
    draft.checked, draft.refusals = True, [(str(each), each.field) for each in refusals]
    return None


def _with_faults(form: forms.Form, refusals: list[Refusal]) -> forms.Form:
    form.is_valid()
    for refusal in refusals:
        form.add_error(refusal.field if refusal.field in form.fields else None, str(refusal))
    return form


def _left_unsaved(drafts: Drafts, shown: Draft, edit: Edit, form: forms.Form) -> dict[str, list[str]]:
    """For each other draft that would still change the sheet, the labels of what it would change."""
    return {
        draft.id: list(dict.fromkeys(str(form[name].label) for name in changed if name in form.fields))
        for draft in drafts.newest_first()
        if draft.id != shown.id and (changed := edit.changed_in(draft.answers, draft.began_with))
    }
