from datetime import datetime

from django.http import Http404
from django.shortcuts import get_object_or_404
from ninja import Router, Status
from pydantic import BaseModel, Field

from characters.models import Token
from rules import Input
from rules.fields import Name
from sessions.api.base import ApiRequest
from sessions.api.openapi import DONE, ERRORS

router = Router(tags=["Tokens"])


class NewToken(Input):
    name: Name


class TokenLine(BaseModel):
    id: str
    name: str
    created_at: datetime


class IssuedToken(TokenLine):
    token: str = Field(description="Given this once.")


class Tokens(BaseModel):
    tokens: list[TokenLine]


@router.get("/tokens", response={200: Tokens, **ERRORS})
def list_tokens(request: ApiRequest) -> Tokens:
    rows = request.auth.tokens.order_by("created_at").values("id", "name", "created_at")
    return Tokens(tokens=[TokenLine(**row) for row in rows])


@router.post("/tokens", response={201: IssuedToken, **ERRORS})
def create_token(request: ApiRequest, new: NewToken) -> Status[IssuedToken]:
    row, text = Token.objects.mint(request.auth, new.name)
    return Status(201, IssuedToken(id=row.id, name=row.name, created_at=row.created_at, token=text))


@router.delete("/tokens/{token_id}", response=DONE)
def revoke_a_token(request: ApiRequest, token_id: str) -> Status[None]:
    if not token_id.isalnum():
        raise Http404
    get_object_or_404(request.auth.tokens, id=token_id).delete()
    return Status(204, None)
