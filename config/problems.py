"""Refusals that come from the server and not from a view: JSON for programs, a page for people."""

import errno
import json
import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.views import defaults

from sessions.commands.answers import NO_DATABASE, OUTAGES

NO_ROOM = "The server has no room on its disk for that file, so it was not taken. Tell its host, or try again later."

_HEADINGS = {
    HTTPStatus.FORBIDDEN: ("Closed", "This server is by invite"),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: ("Too large", "That is more than fits"),
    HTTPStatus.UNPROCESSABLE_ENTITY: ("Too heavy", "That is more than the server can draw"),
    HTTPStatus.TOO_MANY_REQUESTS: ("Too fast", "Give it a moment"),
    HTTPStatus.SERVICE_UNAVAILABLE: ("Paused", "The server needs a moment"),
}
_FROM_DJANGO = {
    400: "The request is malformed.",
    404: "The API has no such call. /api/v1/openapi.json lists them.",
    405: "That call takes another method.",
    500: "Something went wrong on the server.",
}


def with_a_detail(response: HttpResponseBase) -> HttpResponseBase:
    """Django's own errors are pages, which a program can't read."""
    detail = _FROM_DJANGO.get(response.status_code)
    if detail and isinstance(response, HttpResponse) and "json" not in response.get("Content-Type", ""):
        response.content = json.dumps({"detail": detail})
        response["Content-Type"], response["Content-Length"] = "application/json", len(response.content)
    return response


def problem(path: str, status: HTTPStatus, sentence: str) -> HttpResponse:
    if path.startswith("/api/"):
        return JsonResponse({"detail": sentence}, status=status)
    stamp, heading = _HEADINGS[status]
    # With no request, because looking up its user needs the database.
    context = {
        "stamp": stamp,
        "heading": heading,
        "sentence": sentence,
        "closed": status == HTTPStatus.FORBIDDEN,
    }
    return HttpResponse(render_to_string("turned_away.html", context), status=status)


def is_for_want_of_room(error: BaseException | None) -> bool:
    if isinstance(error, FileNotFoundError):  # So `tempfile` says that it could write in no folder.
        return "temporary directory" in str(error)
    return isinstance(error, OSError) and error.errno in (
        errno.ENOSPC,
        errno.EDQUOT,
        errno.EFBIG,
        errno.EROFS,
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, for views and middleware alike. A failing disk or database passes, so it is no 500."""
    error = sys.exception()
    if is_for_want_of_room(error):
        return problem(request.path_info, HTTPStatus.SERVICE_UNAVAILABLE, NO_ROOM)
    if isinstance(error, OUTAGES):
        return problem(request.path_info, HTTPStatus.SERVICE_UNAVAILABLE, NO_DATABASE)
    return defaults.server_error(request)
