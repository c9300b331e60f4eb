"""A whole case on a page, both sides of every prop, for its GM to read or print before running it."""

from django.core.paginator import Paginator
from django.db.models import Case as IfThen
from django.db.models import When
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.accounts.signing_in import visitor
from sessions.campaigns.access import gm_seat_or_404
from sessions.journal.audiences import Viewer
from sessions.library import links, reading, shown
from sessions.models import Prop
from sessions.views.library.opened import address_of
from sessions.views.library.shelves import KINDS, library_page

PROPS_ON_A_PAGE = 40
LONGEST_SHOWN = 20_000
_NOTES_FIRST = dict.fromkeys([Prop.Kind.NOTE.value, *KINDS])


@require_safe
@never_cache
def read_through(request: HttpRequest, campaign_id: str, case_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    viewer = Viewer.at(gm)
    if not (case := shown.find_case(viewer, case_id)):
        return library_page(request, gm, None, "gone", {})
    place = IfThen(
        When(id=case.briefing_id or "", then=-1),
        *(When(kind=kind, then=at) for at, kind in enumerate(_NOTES_FIRST)),
    )
    props = shown.visible(viewer).filter(case=case, author=None).defer("folded_text", "folded_gm_text")
    page = Paginator(props.order_by(place, *shown.IN_ORDER), PROPS_ON_A_PAGE).get_page(
        request.GET.get("page")
    )
    here = {prop.id for prop in page}

    def href(target: links.Target) -> str:
        return f"#at-{target.id}" if target.id in here else address_of(campaign_id, target)

    def passage(prop: Prop) -> dict[str, object]:
        too_long = len(prop.text) + len(prop.gm_text) > LONGEST_SHOWN
        return {
            "prop": prop,
            "kind": "Briefing" if prop.id == case.briefing_id else KINDS[prop.kind][0],
            "too_long": too_long,
            **{
                side: reading.html_for(viewer, prop, gm_side=side == "gm_text", href=href, dice=False)
                for side in ("text", "gm_text")
                if getattr(prop, side) and not too_long
            },
        }

    return library_page(request, gm, case, "booklet", {"page": page, "passages": list(map(passage, page))})
