from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@transaction.atomic
def try_a_write() -> None:
    """A real one, since a full disk refuses nothing less. It leaves nothing behind."""
    trial = SessionStore()
    trial.create()
    trial.delete()


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try_a_write()
    return HttpResponse("ok\n", content_type="text/plain")
