import logging
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import page_not_found, permission_denied

from characters.accounts.signing_in import visitor
from characters.plumbing.addresses import is_made_here
from characters.plumbing.heavy import TooHeavy
from characters.plumbing.public_address import tunnel_taken_by
from characters.plumbing.rates import TooFast
from config.logs import route_of
from config.problems import problem, with_a_detail
from rules import NotYourRole
from sessions.commands.answers import NO_DATABASE, OUTAGES
from sessions.commands.table import NotSeated

logger = logging.getLogger(__name__)

SIGN_UPS_CLOSED = "Sign-ups are closed on this server. Open your GM's invite, or log in."
_WAYS_BACK_IN = ("log-in", "log-out")
_FORMS_THAT_SIGN_UP = ("build", "import")
_SECRETS_IN_LINKS = {"invite", "key"}


class HttpsWhereItIs(MiddlewareMixin):
    """One server is https to the internet and plain http to its host, where Safari would drop a secure cookie."""

    async_capable = False

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.headers.get("X-Forwarded-Proto") == "http" and (tunnel := tunnel_taken_by(request)):
            return HttpResponsePermanentRedirect(tunnel.origin + request.get_full_path())
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure() and not is_made_here(request)
        return response


class Sessions(SessionMiddleware):
    """Django takes any failure to save a session for a log-out in another tab, and answers 400."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted as interruption:
            update_error = interruption.__context__
            if not (update_error and isinstance(update_error.__context__, OUTAGES)):
                raise
            if request.method == "GET":  # It was only being renewed, and reading goes on.
                return response
            return problem(request.path_info, HTTPStatus.SERVICE_UNAVAILABLE, NO_DATABASE)


class SignUpsAndErrors(MiddlewareMixin):
    """Keeps sign-ups closed, explains what no view can help, and logs each request by its route."""

    # Being innermost, this keeps the whole chain on one thread. Each async link would hop there and back twice.
    async_capable = False

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: Any
    ) -> HttpResponse | None:
        if not settings.SIGN_UPS and _would_sign_up(request):
            return problem(request.path_info, HTTPStatus.FORBIDDEN, SIGN_UPS_CLOSED)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, TooFast):
            return problem(request.path_info, HTTPStatus.TOO_MANY_REQUESTS, str(exception))
        if isinstance(exception, TooHeavy):
            return problem(request.path_info, HTTPStatus.UNPROCESSABLE_ENTITY, str(exception))
        # A view checks the seat first, so these two mean that it changed while the request waited.
        if isinstance(exception, NotSeated):
            return page_not_found(request, exception)
        if isinstance(exception, NotYourRole):
            return permission_denied(request, exception)
        if isinstance(exception, OUTAGES):
            logger.error("The database is out of use", exc_info=exception)
            return problem(request.path_info, HTTPStatus.SERVICE_UNAVAILABLE, NO_DATABASE)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        logger.debug("%s answered %s", route_of(request), response.status_code)
        if request.path_info.startswith("/api/"):
            return with_a_detail(response)
        return response


def _would_sign_up(request: HttpRequest) -> bool:
    """Whoever first does something becomes a guest, so that is anything a stranger posts without an invite."""
    match = request.resolver_match
    if match is None:
        return False
    if request.method != "POST":  # Better said before the form is filled in.
        return match.url_name in _FORMS_THAT_SIGN_UP and not visitor(request)
    if match.namespace == "api":
        return match.url_name == "create_guest"
    return not (
        match.kwargs.keys() & _SECRETS_IN_LINKS or match.url_name in _WAYS_BACK_IN or visitor(request)
    )
