"""Reading the library: all that the caller knows, on the table or not."""

from ninja import Router
from pydantic import BaseModel

from sessions.api.base import ApiRequest
from sessions.api.openapi import ERRORS
from sessions.campaigns.access import seat_or_404
from sessions.journal.audiences import Viewer
from sessions.library import finding, shown

router = Router(tags=["The library"])


class Cases(BaseModel):
    cases: list[shown.GmCaseView | shown.CaseView]


@router.get("/campaigns/{campaign_id}/library", response={200: finding.Page, **ERRORS})
def search_library(
    request: ApiRequest, campaign_id: str, q: str = "", past: str = "", kind: str = "", case: str = ""
) -> finding.Page:
    return finding.search(Viewer.at(seat_or_404(request.auth, campaign_id)), q, past, kind=kind, case=case)


@router.get("/campaigns/{campaign_id}/cases", response={200: Cases, **ERRORS})
def list_cases(request: ApiRequest, campaign_id: str) -> Cases:
    return Cases(cases=shown.cases(Viewer.at(seat_or_404(request.auth, campaign_id))))
