from sessions.journal.audiences import Viewer
from sessions.library import reading
from sessions.models import Prop, Seat


def viewer(caller):
    return Viewer.at(Seat.objects.get(id=caller.seat))


def html(caller, prop, **options):
    return reading.html_for(viewer(caller), Prop.objects.get(id=prop), **options)
