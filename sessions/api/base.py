"""Tokens, bodies and errors, alike for every call."""

from codecs import BOM_UTF8
from functools import cached_property
from http import HTTPStatus
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Status
from ninja.errors import AuthenticationError
from ninja.openapi.schema import OpenAPISchema
from ninja.renderers import JSONRenderer
from ninja.security import HttpBearer
from pydantic_core import to_json

from characters.models import Person, Token
from rules import Refusal
from sessions.api.openapi import ERRORS, body_schemas
from sessions.commands.answers import (
    LARGEST_COMMAND,
    NO_DATABASE,
    NOT_CONFIRMED,
    TooLarge,
    json_object,
    logger,
    status_of,
)

NO_TOKEN = "Send a valid token. POST /api/v1/guests gives you one."


class ApiRequest(HttpRequest):
    auth: Person
    token: Token


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Person | None:
        if found := Token.objects.find(token):
            cast(ApiRequest, request).token = found
        return found.person if found else None


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        return self._description

    @cached_property
    def _description(self) -> OpenAPISchema:
        """Drawn once: it costs as much as a hundred rolls, and anyone may ask for it."""
        schema = super().get_openapi_schema()
        schema["components"]["schemas"] |= body_schemas()
        return schema


class Renderer(JSONRenderer):
    """As the stream writes JSON. Django's encoder would give the same entry a shorter `at`."""

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return to_json(data)


api = Api(
    title="Pulsetable",
    version="1",
    auth=BearerToken(),
    renderer=Renderer(),
    docs_url=None,
    urls_namespace="api",
)


def body_of(request: HttpRequest, limit: int = LARGEST_COMMAND) -> dict[str, Any]:
    """Read after access is checked, and by the same models as the pages' forms."""
    # Not `request.body`, whose limit is the same for every view.
    body = request.read(limit + 1)
    if len(body) > limit:
        raise TooLarge(limit)
    return json_object(body.removeprefix(BOM_UTF8) or b"{}", "The body")


@api.delete("/token", response={204: None, **ERRORS}, tags=["People and characters"])
def revoke_token(request: ApiRequest) -> Status[None]:
    """Revokes the token that makes this call, and closes its streams."""
    request.token.delete()
    return Status(204, None)


def _error(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    return api.create_response(request, {"detail": detail}, status=status)


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return _error(request, status_of(refusal), str(refusal))


@api.exception_handler(AuthenticationError)
def _no_token(request: HttpRequest, error: Exception) -> HttpResponse:
    response = _error(request, HTTPStatus.UNAUTHORIZED, NO_TOKEN)
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(PermissionDenied)
def _not_your_role(request: HttpRequest, error: Exception) -> HttpResponse:
    return _error(request, HTTPStatus.FORBIDDEN, str(error))


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, error: Exception) -> HttpResponse:
    return _error(request, HTTPStatus.NOT_FOUND, "There is no such thing, or it is not yours to see.")


@api.exception_handler(InterfaceError)
@api.exception_handler(OperationalError)
def _no_database(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("The database is out of use", exc_info=error)
    is_command = request.path.endswith("/commands")
    return _error(request, HTTPStatus.SERVICE_UNAVAILABLE, NOT_CONFIRMED if is_command else NO_DATABASE)
