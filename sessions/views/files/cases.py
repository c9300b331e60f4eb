from pathlib import PurePath

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.accounts.signing_in import visitor
from characters.plumbing.public_address import largest_upload
from rules import Refusal
from sessions.campaigns.access import gm_seat_or_404
from sessions.files.cases.exporting import case_file
from sessions.files.cases.importing import Imported, progress_of, receive_case
from sessions.files.cases.vaults import MOST_FILES
from sessions.files.receiving import IMPORTS
from sessions.files.unpacking import LARGEST_FILE, MB


class VaultForm(forms.Form):
    file = forms.FileField(
        label="Zip of notes",
        help_text=f"Up to {LARGEST_FILE // MB} MB and {MOST_FILES:,} files.",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".zip,application/zip"}),
    )


@require_safe
def export_case(request: HttpRequest, campaign_id: str, case_id: str) -> HttpResponseBase:
    return case_file(gm_seat_or_404(visitor(request), campaign_id), case_id)


@never_cache
def import_case(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    if "progress" in request.GET:
        step = progress_of(gm)
        return JsonResponse({"doing": step.doing, "done": step.done, "of": step.of} if step else {})
    form = VaultForm(request.POST, request.FILES) if request.method == "POST" else VaultForm()
    imported: Imported | None = None
    if form.is_valid():
        upload = form.cleaned_data["file"]
        try:
            IMPORTS.count_address(request)
            imported = receive_case(gm, upload.chunks(), PurePath(upload.name).stem)
        except Refusal as refusal:
            form.add_error("file", f"{refusal} Nothing was imported.")
    context = {
        "campaign_id": campaign_id,
        "title": gm.campaign.title,
        "form": form,
        "largest": largest_upload(request, LARGEST_FILE),
        "imported": imported,
        "case_title": imported and gm.campaign.cases.get(id=imported.case).title,
    }
    return render(request, "files/import_case.html", context)
