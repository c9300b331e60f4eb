from ninja import Router, Status
from pydantic import BaseModel, Field

from characters.plumbing import rates
from rules import Input, NotYourRole
from sessions.api.base import ApiRequest
from sessions.api.campaigns import router as campaigns_router
from sessions.api.characters import router as characters_router
from sessions.api.openapi import DONE, ERRORS
from sessions.campaigns.access import gm_seat_or_404, seat_or_404, sheet_or_404
from sessions.campaigns.leaving import accounts, campaigns, characters

router = Router(tags=["Leaving"])


class Me(BaseModel):
    id: str
    name: str
    username: str | None
    if_deleted: list[accounts.Parting] = Field(description="What DELETE /me would do to each campaign.")


class Farewell(Input):
    password: str = Field(default="", description="A guest has none.")


_AS_A_GUEST = Farewell()


@router.post("/campaigns/{campaign_id}/leave", response=DONE)
def leave_campaign(request: ApiRequest, campaign_id: str) -> Status[None]:
    campaigns.leave(seat_or_404(request.auth, campaign_id))
    return Status(204, None)


def _set_archived(request: ApiRequest, campaign_id: str, archived: bool) -> Status[None]:
    gm = gm_seat_or_404(request.auth, campaign_id)
    rates.COMMANDS.count(gm.id)
    campaigns.set_archived(gm, archived)
    return Status(204, None)


@router.post("/campaigns/{campaign_id}/archive", response=DONE)
def archive_campaign(request: ApiRequest, campaign_id: str) -> Status[None]:
    return _set_archived(request, campaign_id, True)


@router.post("/campaigns/{campaign_id}/reopen", response=DONE)
def reopen_campaign(request: ApiRequest, campaign_id: str) -> Status[None]:
    return _set_archived(request, campaign_id, False)


# All of one path's methods have to be on one router.
@campaigns_router.delete("/campaigns/{campaign_id}", response=DONE, tags=router.tags)
def delete_campaign(request: ApiRequest, campaign_id: str) -> Status[None]:
    campaigns.delete(gm_seat_or_404(request.auth, campaign_id))
    return Status(204, None)


@characters_router.delete("/characters/{character_id}", response=DONE, tags=router.tags)
def delete_character(request: ApiRequest, character_id: str) -> Status[None]:
    characters.delete(sheet_or_404(request.auth, character_id))
    return Status(204, None)


@router.post("/characters/{character_id}/retire", response=DONE)
def retire_character(request: ApiRequest, character_id: str) -> Status[None]:
    characters.set_retired(sheet_or_404(request.auth, character_id), True)
    return Status(204, None)


@router.post("/characters/{character_id}/recall", response=DONE)
def recall_character(request: ApiRequest, character_id: str) -> Status[None]:
    characters.set_retired(sheet_or_404(request.auth, character_id), False)
    return Status(204, None)


@router.get("/me", response={200: Me, **ERRORS})
def get_me(request: ApiRequest) -> Me:
    person = request.auth
    return Me(id=person.id, name=person.name, username=person.username, if_deleted=accounts.partings(person))


@router.delete("/me", response=DONE)
def delete_me(request: ApiRequest, farewell: Farewell = _AS_A_GUEST) -> Status[None]:
    rates.LOG_INS.count_address(request)
    person = request.auth
    if not (person.is_guest or person.check_password(farewell.password)):
        raise NotYourRole("Deleting an account takes its password.")
    accounts.delete(person)
    return Status(204, None)
