"""Commands sent by an ordinary form, on pages away from the live table."""

from django.contrib import messages
from django.http import HttpRequest

from characters.plumbing import rates
from rules import Refusal
from sessions.commands.form_fields import fields_of
from sessions.commands.submit import submit
from sessions.models import Seat


def submit_posted(request: HttpRequest, seat: Seat) -> bool:
    """Whether it was carried out. If not, the next page says why."""
    try:
        rates.COMMANDS.count(seat.id)
        submit(seat.campaign_id, seat.id, fields_of(request.POST))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return False
    return True
