"""The panels of a display: what the whole table sees, for a screen that has no seat."""

from collections.abc import Mapping

from characters.plumbing.fragments import Fragment, Macro, draw
from characters.plumbing.macros import macros_in
from characters.plumbing.markup import markdown
from sessions.journal.audiences import Viewer
from sessions.library import shown, wikilinks
from sessions.library.circles import EVERYONE
from sessions.models import Prop, Share
from sessions.table_page.panels import Panels

MOST_CLOCKS = 8
MOST_CHARACTERS_HELD_UP = 1200
"""More could not be read from across a room. The rest is on each player's own screen."""


def _macro(name: str) -> Macro:
    return macros_in("display/panels.jinja")[name]


def held_up_at(campaign_id: str, prop_id: str) -> Prop | None:
    """For as long as it lies before the whole table."""
    laid = shown.visible(Viewer.of_the_public(campaign_id)).filter(id=prop_id, laid_for=EVERYONE.readers)
    return laid.only("title", "text", "image").first() if prop_id else None


def _held_up(campaign_id: str, key: str, prop_id: str, _props_revision: str) -> str:
    """The revision is an argument so that the prop is read again when it may have changed, and never for a roll."""
    if (prop := held_up_at(campaign_id, prop_id)) is None:
        return ""
    words = wikilinks.as_words(prop.text).strip()
    if len(words) > MOST_CHARACTERS_HELD_UP:
        words = f"{words[:MOST_CHARACTERS_HELD_UP].rsplit(maxsplit=1)[0]}…"
    picture = prop.image_id or next(iter(wikilinks.images_in(prop.text)), None)
    return _macro("held_up")(key, prop.title, picture, markdown(words))


def display_panels(panels: Panels, display: Share, held: Mapping[str, object]) -> dict[str, Fragment]:
    """By the id of the element that each fills. What is `held` already is not drawn again."""
    campaign, key = panels.table.campaign, display.key
    public = Viewer.of_the_public(campaign.id)
    at_a_seat = panels.seen_by(public)

    def drawn(name: str, macro: Macro, *arguments: object) -> Fragment:
        before = held.get(name)
        return draw(name, macro, *arguments, before=before if isinstance(before, Fragment) else None)

    scenery = macros_in("table/panels/scenery.jinja")["scenery"]
    clocks = panels.layout.clocks(public)[-MOST_CLOCKS:]
    held_up = "" if campaign.paused else campaign.held_up
    return {
        "pause": at_a_seat["pause"],
        "stage": at_a_seat["stage"],
        "scenery": drawn("scenery", scenery, campaign.id, *panels.setting(public), key),
        "clocks": drawn("clocks", _macro("clocks"), clocks),
        "held_up": drawn("held_up", _held_up, campaign.id, key, held_up, campaign.props_revision),
        "joining": drawn("joining", _macro("joining"), key, display.invites_until and display.join_code),
    }
