"""Changing a campaign's rules in its game's forms. Until it is saved, the draft is in the GM's session."""

from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlencode
from uuid import uuid4

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.accounts.signing_in import visitor
from characters.builders.drafts import Draft, Drafts
from characters.builders.rules_editor import RulesEditor
from characters.games import builders
from characters.plumbing import rates
from characters.sheets.rows import server_dice
from rules import Refusal
from rules.contract import AnySituation
from sessions.campaigns.access import gm_seat_or_404
from sessions.campaigns.rulebooks import billing
from sessions.commands.submit import locked, submit
from sessions.commands.table import Table
from sessions.models import Campaign, Seat


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit_rules(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    builder = builders()[gm.campaign.game]
    if not (builder.rules_editor and builder.game.rulebook):
        raise Http404
    drafts = Drafts(request.session, f"rules:{campaign_id}")
    named = drafts.named(request.POST.get("draft") or request.GET.get("draft", ""))
    desk = _Desk(request, gm, builder.rules_editor, builder.game.rulebook.action, drafts, named or Draft())
    # Counted apart, so that quick typing never stands in the way of saving.
    budget = rates.RULE_PREVIEWS if "HX-Request" in request.headers else rates.RULE_PAGES
    try:
        with budget.spending(str(gm.person_id)):
            return desk.answer() if request.method == "POST" else desk.show()
    except Refusal as refusal:
        if "HX-Request" not in request.headers:
            if request.method != "POST":
                raise
            messages.error(request, str(refusal))
            return desk.go_to(draft=desk.draft.id)
        too_fast = isinstance(refusal, rates.TooFast)
        status = HTTPStatus.TOO_MANY_REQUESTS if too_fast else HTTPStatus.UNPROCESSABLE_ENTITY
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status)


def _situation(campaign: Campaign) -> AnySituation:
    table = Table(campaign)
    return table.situation(table.game)


@dataclass
class _Desk:
    request: HttpRequest
    gm: Seat
    editor_class: type[RulesEditor]
    action: str
    drafts: Drafts
    draft: Draft

    def _editor(self, situation: AnySituation) -> RulesEditor:
        return self.editor_class(situation, self.draft.answers, server_dice())

    def go_to(self, **query: object) -> HttpResponse:
        return redirect(f"{self.request.path}?{urlencode(query)}")

    def _keep(self, editor: RulesEditor) -> None:
        self.draft.answers, self.draft.rolls = editor.draft, {"changed": editor.changed}
        for other in self.drafts.newest_first():
            if not other.rolls["changed"]:  # Only looked at, so it must not crowd out real work.
                self.drafts.discard(other.id)
        self.drafts.keep(self.draft)

    def show(self) -> HttpResponse:
        editor = self._editor(_situation(self.gm.campaign))
        is_ready = "review" in self.request.GET and editor.finish() and editor.changed
        return self._page(editor, "review" if is_ready else "editor")

    def _page(self, editor: RulesEditor, template: str) -> HttpResponse:
        campaign = self.gm.campaign
        others = [each for each in self.drafts.newest_first() if each.id != self.draft.id]
        context = {
            "campaign_id": campaign.id,
            "title": campaign.title,
            "game": builders()[campaign.game].game,
            "editor": editor,
            "draft_id": self.draft.id,
            "left_unsaved": {each.id: each.rolls["changed"] for each in others if each.rolls["changed"]},
            "just_saved": self.request.GET.get("saved"),
        }
        return render(self.request, f"games/{campaign.game}/{template}.html", context)

    def answer(self) -> HttpResponse:
        posted = self.request.POST
        if "undo" in posted:
            return self._undo(posted["undo"])
        self.drafts.discard(posted.get("discard", ""))
        if posted.get("discard") == self.draft.id:
            return redirect(self.request.path)
        editor = self._editor(_situation(self.gm.campaign))
        editor.take(posted)
        self._keep(editor)
        if "finish" in posted or "save" in posted:
            return self._finish(reviewed="save" in posted)
        if "HX-Request" in self.request.headers:
            return self._page(editor, "editor")
        return self.go_to(draft=self.draft.id)

    def _finish(self, *, reviewed: bool) -> HttpResponse:
        """Under the lock, so that no other GM's save comes between the comparison and this one."""
        with locked(self.gm.campaign_id) as campaign:
            is_new, situation = campaign.game not in campaign.scenes, _situation(campaign)
            editor = self._editor(situation)
            was_overtaken = editor.catch_up()
            text = editor.finish()
            self._keep(editor)
            if text and not (editor.changed or is_new):
                self.drafts.discard(self.draft.id)
                messages.info(self.request, "The table plays by these rules already.")
                return redirect(self.request.path)
            if text is None or was_overtaken or (situation.characters and editor.changed and not reviewed):
                return self.go_to(draft=self.draft.id, review="")
            command = submit(campaign.id, self.gm.id, {"id": uuid4(), "action": self.action, "text": text})
        self.drafts.discard(self.draft.id)
        if not is_new or situation.characters:
            return self.go_to(saved=command.key)
        campaign.refresh_from_db()
        messages.success(self.request, f"The table plays {billing(campaign)[0]}.")
        return redirect("seats", campaign.id)

    def _undo(self, command: str) -> HttpResponse:
        """What is undone becomes a draft again."""
        campaign = self.gm.campaign
        undone = _situation(campaign)
        submit(campaign.id, self.gm.id, {"id": uuid4(), "action": "undo", "command": command})
        campaign.refresh_from_db()
        editor = self._editor(_situation(campaign))
        editor.start_from(undone)
        self._keep(editor)
        messages.success(
            self.request, "Undone: the table has its earlier rules. Your changes are here, unsaved."
        )
        return self.go_to(draft=self.draft.id)
