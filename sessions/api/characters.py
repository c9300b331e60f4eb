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
from sessions.api.base import ApiRequest, Authorised, BearerToken, Counted
from sessions.api.openapi import ERRORS
from sessions.campaigns.access import SheetAccess, seat_or_404, sheet_or_404
from sessions.campaigns.rulebooks import creation_tables
from sessions.campaigns.sheets import companions, lives
from sessions.campaigns.sheets import notes as notes_at_table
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


def _private_sheet(person: Person, character_id: str) -> SheetAccess:
    access = sheet_or_404(person, character_id)
    if not access.private:
        raise NotYourRole("That is for the character's owner and their GM.")
    return access


@router.post(
    "/guests", auth=None, response={201: schemas.Guest, **ERRORS}, throttle=Counted(rates.NEW_GUESTS)
)
def create_guest(request: HttpRequest, new: schemas.NewGuest) -> Status[schemas.Guest]:
    guest = Person.objects.create_guest(new.name)
    link = reverse("continue-here", args=[guest.device_key])
    return Status(201, schemas.Guest(id=guest.id, token=Token.objects.issue(guest), link=link))


@router.post("/characters", response={201: schemas.CharacterOut, **ERRORS}, throttle=Counted(rates.CREATIONS))
def create_character(request: ApiRequest, new: schemas.NewCharacter) -> Status[schemas.CharacterOut]:
    body = new.root
    envelope = read(schemas.CharacterEnvelope, body)
    game = game_named(envelope.game)
    seat = seat_or_404(request.auth, envelope.campaign) if envelope.campaign else None
    tables = creation_tables(seat.campaign, game) if seat else {}
    fields = read(
        game.character_fields, {name: body[name] for name in body.keys() - envelope.model_dump().keys()}
    )
    character = enrol(request.auth, game, game.create(fields, server_dice(), tables))
    return Status(201, _shown(sheet_or_404(request.auth, character.id)))


@router.get("/characters/{character_id}", response={200: schemas.CharacterOut, **ERRORS})
def get_character(request: ApiRequest, character_id: str) -> schemas.CharacterOut:
    return _shown(sheet_or_404(request.auth, character_id))


@router.put(
    "/characters/{character_id}",
    response={200: schemas.CharacterOut, **ERRORS},
    auth=BearerToken(_private_sheet),
)
def revise_character(
    request: Authorised[SheetAccess], character_id: str, new: schemas.NewCharacter
) -> schemas.CharacterOut:
    rates.COMMANDS.count(request.token.person_id)
    access, body = request.auth, new.root
    revise(access, {name: body[name] for name in body.keys() - schemas.CharacterEnvelope.model_fields.keys()})
    return _shown(sheet_or_404(request.token.person, character_id))


@router.get("/characters/{character_id}/ledger", response={200: schemas.LedgerOut, **ERRORS})
def get_ledger(request: ApiRequest, character_id: str) -> schemas.LedgerOut:
    deeds = lives.deeds(request.auth, _private_sheet(request.auth, character_id))
    return schemas.LedgerOut(lines=[deed.line for deed in deeds])


@router.put(
    "/characters/{character_id}/companion",
    response={200: schemas.CharacterOut, **ERRORS},
    auth=BearerToken(sheet_or_404),
)
def link_companion(
    request: Authorised[SheetAccess], character_id: str, linking: schemas.Linking
) -> schemas.CharacterOut:
    rates.COMMANDS.count(request.token.person_id)
    companions.link(request.auth, linking.companion)
    return _shown(sheet_or_404(request.token.person, character_id))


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
    auth=BearerToken(_private_sheet),
)
def save_note(
    request: Authorised[SheetAccess], character_id: str, field: str, edit: schemas.NoteEdit
) -> schemas.CharacterOut:
    access = request.auth
    if field not in game_named(access.character.game).notes:
        raise Http404
    notes_at_table.save_note(access, field, edit.text, edit.revision)
    return _shown(access)
