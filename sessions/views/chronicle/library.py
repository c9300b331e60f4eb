"""The props that a shared link opens, if it was made with them."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from sessions.models import Prop
from sessions.views.chronicle.visits import Visit, from_a_seat_or_a_link


def _prop_or_404(visit: Visit, prop_id: str) -> Prop:
    for prop in visit.chronicle.library.props([prop_id]):
        return prop
    raise Http404


@require_safe
@from_a_seat_or_a_link
def shelves(visit: Visit) -> HttpResponse:
    if not visit.chronicle.with_library:
        raise Http404
    return visit.render("log/library.html", {"shelves": visit.chronicle.library.shelves()})


@require_safe
@from_a_seat_or_a_link
def one_prop(visit: Visit, prop_id: str) -> HttpResponse:
    library, prop = visit.chronicle.library, _prop_or_404(visit, prop_id)

    def src(image_id: str) -> str:
        return visit.url("picture", prop.id, image_id) if library.picture(prop, image_id) else ""

    context = {
        "id": prop.id,
        "name": prop.title,
        "cover": prop.image_id and src(prop.image_id),
        "text": library.html(prop, lambda key: visit.url("prop", key), src),
    }
    return visit.render("log/library.html", context)


@require_safe
@from_a_seat_or_a_link
def picture(visit: Visit, prop_id: str, image_id: str) -> HttpResponse:
    image = visit.chronicle.library.picture(_prop_or_404(visit, prop_id), image_id)
    if image is None:
        raise Http404
    return HttpResponse(image.content, image.content_type)
