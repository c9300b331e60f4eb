from dataclasses import asdict

from django.http import Http404, HttpRequest
from django.urls import reverse
from ninja import Router, Status

from characters.games import game_named
from characters.models import Person, Token
from characters.plumbing import rates
from characters.sheets import notes
from characters.sheets.rows import as_rules_know, enrol, server_dice
from rules import NotYourRole
from rules.refusals import read
from sessions.api import schemas
from sessions.api.base import ApiRequest, body_of
from sessions.api.openapi import ERRORS, takes
from sessions.campaigns.access import SheetAccess, seat_or_404, sheet_or_404
from sessions.campaigns.sheets import companions, lives
from sessions.campaigns.sheets.revising import revise

router = Router(tags=["People and characters"], exclude_unset=True)


def _shown(access: SheetAccess) -> schemas.CharacterOut:
    row = access.character
    sheet = game_named(row.game).sheet_figures(as_rules_know([row])[row.id])
    companion = companions.visible_companion(access)
    shown = schemas.CharacterOut(
        id=row.id, game=row.game, name=row.name, sheet=sheet, companion=companion.id if companion else None
    )
    if access.private:
        shown.notes = {
            field: schemas.NoteOut(**asdict(note)) for field, note in notes.read_notes(row).items()
        }
    return shown


def _private_sheet(request: ApiRequest, character_id: str) -> SheetAccess:
    access = sheet_or_404(request.auth, character_id)
    if not access.private:
        raise NotYourRole("That is for the character's owner and their GM.")
    return access


@router.post("/guests", auth=None, response={201: schemas.Guest, **ERRORS}, openapi_extra=takes("NewGuest"))
def create_guest(request: HttpRequest) -> Status[schemas.Guest]:
    rates.NEW_GUESTS.count_address(request)
    guest = Person.objects.create_guest(read(schemas.NewGuest, body_of(request)).name)
    link = reverse("continue-here", args=[guest.device_key])
    return Status(201, schemas.Guest(id=guest.id, token=Token.objects.issue(guest), link=link))


@router.post(
    "/characters", response={201: schemas.CharacterOut, **ERRORS}, openapi_extra=takes("NewCharacter")
)
def create_character(request: ApiRequest) -> Status[schemas.CharacterOut]:
    rates.CREATIONS.count(request.auth.id)
    body = body_of(request)
    envelope = read(schemas.CharacterEnvelope, body)
    game = game_named(envelope.game)
    tables = seat_or_404(request.auth, envelope.campaign).campaign.tables if envelope.campaign else {}
    fields = read(
        game.character_fields, {name: body[name] for name in body.keys() - envelope.model_dump().keys()}
    )
    character = enrol(request.auth, game, game.create(fields, server_dice(), tables.get(game.slug, {})))
    return Status(201, _shown(SheetAccess(character, owned=True, seat=None)))


@router.get("/characters/{character_id}", response={200: schemas.CharacterOut, **ERRORS})
def get_character(request: ApiRequest, character_id: str) -> schemas.CharacterOut:
    return _shown(sheet_or_404(request.auth, character_id))


@router.put(
    "/characters/{character_id}",
    response={200: schemas.CharacterOut, **ERRORS},
    openapi_extra=takes("NewCharacter"),
)
def revise_character(request: ApiRequest, character_id: str) -> schemas.CharacterOut:
    rates.COMMANDS.count(request.auth.id)
    access, body = _private_sheet(request, character_id), body_of(request)
    revise(access, {name: body[name] for name in body.keys() - schemas.CharacterEnvelope.model_fields.keys()})
    return _shown(sheet_or_404(request.auth, character_id))


@router.get("/characters/{character_id}/ledger", response={200: schemas.LedgerOut, **ERRORS})
def get_ledger(request: ApiRequest, character_id: str) -> schemas.LedgerOut:
    deeds = lives.deeds(request.auth, _private_sheet(request, character_id))
    return schemas.LedgerOut(lines=[deed.line for deed in deeds])


@router.put(
    "/characters/{character_id}/companion",
    response={200: schemas.CharacterOut, **ERRORS},
    openapi_extra=takes("Linking"),
)
def link_companion(request: ApiRequest, character_id: str) -> schemas.CharacterOut:
    rates.COMMANDS.count(request.auth.id)
    access = sheet_or_404(request.auth, character_id)
    companions.link(access, read(schemas.Linking, body_of(request)).companion)
    return _shown(sheet_or_404(request.auth, character_id))


@router.get("/characters/{character_id}/lives", response={200: schemas.LivesOut, **ERRORS})
def get_lives(request: ApiRequest, character_id: str) -> schemas.LivesOut:
    return schemas.LivesOut(
        lives=[
            schemas.LifeOut(
                name=life.name,
                character=life.sheet_id,
                campaign=life.seat.campaign_id if life.seat else None,
                ended=life.ended,
                earned=life.earned,
            )
            for life in lives.lives(request.auth, sheet_or_404(request.auth, character_id))
        ]
    )


@router.put(
    "/characters/{character_id}/notes/{field}",
    response={200: schemas.CharacterOut, **ERRORS},
    openapi_extra=takes("NoteEdit"),
)
def save_note(request: ApiRequest, character_id: str, field: str) -> schemas.CharacterOut:
    access = _private_sheet(request, character_id)
    if field not in game_named(access.character.game).notes:
        raise Http404
    edit = read(schemas.NoteEdit, body_of(request, 256 * 1024))
    notes.save_note(access.character, field, edit.text, edit.revision)
    return _shown(access)
