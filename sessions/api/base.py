"""Tokens, bodies and errors, alike for every call."""

from codecs import BOM_UTF8
from collections.abc import Callable
from functools import cached_property
from http import HTTPStatus
from typing import Any, Generic, TypeVar, cast

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, Status
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.parser import Parser
from ninja.renderers import JSONRenderer
from ninja.security import HttpBearer
from ninja.throttling import BaseThrottle
from pydantic_core import to_json

from characters.models import Person, Token
from characters.plumbing.rates import Rate
from rules import Refusal
from rules.refusals import refusal_of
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


_LARGER_BODIES = {"save_note": 256 * 1024}

T = TypeVar("T")


class Authorised(HttpRequest, Generic[T]):
    auth: T
    token: Token


ApiRequest = Authorised[Person]


class BearerToken(HttpBearer):
    """Gives the caller or, with `access`, what that makes of them and of the first id in the path.

    A call with a body checks access here, so that a stranger gets 404 whatever they send.
    """

    def __init__(self, access: Callable[[Person, str], object] | None = None) -> None:
        super().__init__()
        self._access = access

    def authenticate(self, request: HttpRequest, token: str) -> object:
        if not (found := Token.objects.find(token)):
            return None
        cast(ApiRequest, request).token = found
        if self._access and request.resolver_match:
            return self._access(found.person, next(iter(request.resolver_match.kwargs.values())))
        return found.person


class Counted(BaseThrottle):
    """Counts a call against its caller's rate, or a stranger's address, before its body can be refused."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate

    def allow_request(self, request: HttpRequest) -> bool:
        if token := getattr(request, "token", None):
            self._rate.count(token.person_id)
        else:
            self._rate.count_address(request)
        return True  # Going over raises `TooFast`, which says how long to wait.


class BoundedJson(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        if len(request.body) > (limit := _largest_body(request)):
            raise TooLarge(limit)
        return json_object(request.body.removeprefix(BOM_UTF8) or b"{}", "The body")


def _largest_body(request: HttpRequest) -> int:
    name = request.resolver_match.url_name if request.resolver_match else None
    return _LARGER_BODIES.get(name or "", LARGEST_COMMAND)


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
    parser=BoundedJson(),
    renderer=Renderer(),
    docs_url=None,
    urls_namespace="api",
)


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


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    """Ninja wraps whatever a parser raises."""
    if isinstance(error.__cause__, Refusal):
        return _refused(request, error.__cause__)
    return _error(request, error.status_code, str(error))


@api.exception_handler(RequestDataTooBig)
def _too_large(request: HttpRequest, error: Exception) -> HttpResponse:
    return _refused(request, TooLarge(_largest_body(request)))


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """In a page's words. A fault's place starts with `query`, or with `body` and the parameter that takes it."""
    faults = []
    for fault in error.errors:
        source, *place = fault["loc"]
        faults.append(fault | {"loc": (place[1:] or ["the body"]) if source == "body" else place})
    return _refused(request, refusal_of(faults))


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
