from ninja import Router, Status

from characters.games import game_named
from characters.plumbing import rates
from sessions.api import schemas
from sessions.api.base import ApiRequest, Authorised, BearerToken, Counted
from sessions.api.openapi import ERRORS
from sessions.campaigns import membership
from sessions.campaigns.access import gm_seat_or_404, invited_to_or_404, seat_or_404
from sessions.commands import premises, proofs
from sessions.commands.submit import submit
from sessions.commands.table import Table
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.models import Campaign, Seat

router = Router(tags=["Campaigns"], exclude_unset=True)

_WITH_NO_CHARACTER = schemas.Joining()


def _shown(campaign: Campaign, viewer: Seat) -> schemas.CampaignOut:
    table = Table(campaign)
    seat, scenes, meant_for = table.seat(viewer.id), {}, {}
    for game in table.games:
        situation = table.situation(game)
        scenes[game.slug] = game.scene_figures(situation, gm=viewer.is_gm)
        meant_for[game.slug] = premises.meant_for(table, game, situation, table.character_at(seat, game))
    shown = schemas.CampaignOut(
        id=campaign.id,
        title=campaign.title,
        pitch=campaign.pitch,
        game=campaign.game,
        scene=scenes.pop(campaign.game),
        guest_scenes=scenes,
        seats=[
            schemas.SeatOut(id=seat.id, name=seat.name, role=seat.role, character=seat.character_id)
            for seat in table.seats.values()
        ],
        session=campaign.open_session or None,
        players_enter_dice=campaign.players_enter_dice,
        locked=campaign.locked,
        commitments=proofs.commitments(
            Viewer.at(viewer), [seat for seat in table.seats.values() if seat.plays]
        ),
        meant_for=meant_for.pop(campaign.game),
        guest_meant_for=meant_for,
    )
    if viewer.is_gm:
        shown.invite = campaign.invite
    return shown


@router.post("/campaigns", response={201: schemas.CampaignOut, **ERRORS}, throttle=Counted(rates.CREATIONS))
def create_campaign(request: ApiRequest, new: schemas.NewCampaign) -> Status[schemas.CampaignOut]:
    gm = membership.start_campaign(request.auth, new.title, game_named(new.game))
    return Status(201, _shown(gm.campaign, gm))


@router.get("/campaigns", response={200: schemas.Campaigns, **ERRORS})
def list_campaigns(request: ApiRequest) -> schemas.Campaigns:
    seats = request.auth.seats.taken().select_related("campaign").order_by("created_at")
    return schemas.Campaigns(
        campaigns=[
            schemas.CampaignLine(
                id=seat.campaign_id, title=seat.campaign.title, game=seat.campaign.game, role=seat.role
            )
            for seat in seats
        ]
    )


@router.post("/invites/{invite}", response={200: schemas.Seated, **ERRORS}, throttle=Counted(rates.CREATIONS))
def join(request: ApiRequest, invite: str, joining: schemas.Joining = _WITH_NO_CHARACTER) -> schemas.Seated:
    campaign = invited_to_or_404(request.auth, invite)
    seat = membership.join(campaign, request.auth, **joining.model_dump())
    return schemas.Seated(campaign=campaign.id, seat=seat.id)


@router.get("/campaigns/{campaign_id}", response={200: schemas.CampaignOut, **ERRORS})
def get_campaign(request: ApiRequest, campaign_id: str) -> schemas.CampaignOut:
    seat = seat_or_404(request.auth, campaign_id)
    return _shown(seat.campaign, seat)


@router.post("/campaigns/{campaign_id}/invite", response={200: schemas.CampaignOut, **ERRORS})
def replace_invite(request: ApiRequest, campaign_id: str) -> schemas.CampaignOut:
    gm = gm_seat_or_404(request.auth, campaign_id)
    return _shown(membership.replace_invite(gm), gm)


@router.get("/campaigns/{campaign_id}/rules", response={200: schemas.RulesOut, **ERRORS})
def get_rules(request: ApiRequest, campaign_id: str) -> schemas.RulesOut:
    table = Table(seat_or_404(request.auth, campaign_id).campaign)
    situation = table.situation(table.game)
    return schemas.RulesOut(
        house_rules=situation.house_rules.model_dump(mode="json", exclude={"version"}),
        tables={
            name: [row.model_dump(mode="json") for row in each.rows(situation.tables)]
            for name, each in table.game.tables.items()
        },
    )


@router.post(
    "/campaigns/{campaign_id}/commands",
    response={200: schemas.Entries, **ERRORS},
    auth=BearerToken(seat_or_404),
)
def send_command(request: Authorised[Seat], campaign_id: str, fields: schemas.Command) -> schemas.Entries:
    seat = request.auth
    rates.COMMANDS.count(seat.id)
    command = submit(campaign_id, seat.id, fields.root)
    return schemas.Entries(entries=feed.of_command(Viewer.at(seat), command))


@router.get("/campaigns/{campaign_id}/log", response={200: schemas.LogPage, **ERRORS})
def get_log(request: ApiRequest, campaign_id: str, before: str = "", q: str = "") -> schemas.LogPage:
    page = feed.page(Viewer.at(seat_or_404(request.auth, campaign_id)), before=before, search=q)
    return schemas.LogPage(entries=page.entries, before=page.before)
