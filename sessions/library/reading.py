"""A prop's text as one viewer reads it. A link to what they don't know is only its words, like a link to nothing."""

import re
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from pydantic import Field

from characters.games import game_named
from characters.plumbing.markup import markdown
from sessions.journal.audiences import Viewer
from sessions.journal.feed import EntryView
from sessions.journal.folding import fold
from sessions.library import images, links, shown, wikilinks
from sessions.library.circles import Circle
from sessions.library.links import Target
from sessions.library.wikilinks import Written
from sessions.models import Prop

# Unicode keeps these two for a program's own use, and Markdown makes neither from an entity.
_SLOT = re.compile("\ufdd0(\\d+)\ufdd1")
_PLAIN_DICE = r"(?<![\w/.#&-])\d{0,3}d[1-9]\d{0,3}(?: ?[-+] ?(?:\d{0,3}d)?[1-9]\d{0,3})*(?![\w/])"
_IN_HTML = re.compile(
    rf"(?P<inert><a .*?</a>|<code.*?</code>|<[^>]*>)|(?P<dice>{_PLAIN_DICE})|\ufdd0(?P<slot>\d+)\ufdd1",
    re.DOTALL,
)


class PropView(shown.PropLine):
    text: str
    links: list[str] = Field(description="The props that it links to, of those that you know.")
    backlinks: list[str] = Field(description="Those that link to it.")
    details: dict[str, Any] = Field(description="The game's own fields.")


class OwnNoteView(PropView):
    revisions: dict[str, str] = Field(description="Of each field, for `based_on` in an edit.")


class GmPropView(OwnNoteView):
    gm_text: str
    to: list[str] = Field(description="The seats that know it, if its audience is `some`.")
    aliases: list[str]
    grade: str
    extra: dict[str, Any] = Field(description="The keys of an imported note that mean nothing here.")


def view_of(viewer: Viewer, prop: Prop) -> PropView:
    """Those who may edit it get its text as it was written."""
    targets = links.targets(viewer, [prop])
    fields: dict[str, Any] = {
        **dict(shown.lines_of(viewer, Prop.objects.filter(id=prop.id))[0]),
        "links": list(dict.fromkeys(each.id for each in targets.values() if each.kind != "character")),
        "backlinks": [line.id for line in links.backlinks(viewer, prop)],
    }
    if prop.author_id == viewer.seat_id:
        return OwnNoteView(**fields, text=prop.text, details={}, revisions=shown.revisions(prop))
    if viewer.is_gm and not prop.author_id:
        written = ("text", "gm_text", "details", "aliases", "grade", "extra")
        fields |= {name: getattr(prop, name) for name in written}
        return GmPropView(**fields, to=sorted(Circle.of(prop).seats), revisions=shown.revisions(prop))
    public = game_named(prop.campaign.game).public_details
    details = {name: value for name, value in prop.details.items() if name in public}
    return PropView(**fields, text=relinked(prop, targets), details=details)


def relinked(prop: Prop, targets: Mapping[tuple[str | None, str], Target]) -> str:
    """Markdown, in which each link that they can follow names its target as it now is."""

    def link(written: Written) -> str:
        target = targets.get((prop.id, fold(written.name)))
        if target is None:
            return written.label
        return written.to(re.sub(r"[\[\]|]", " ", target.title))

    return wikilinks.rewrite(prop.text, link)


def html_for(
    viewer: Viewer,
    prop: Prop,
    gm_side: bool = False,
    href: Callable[[Target], str] | None = None,
    src: Callable[[str], str] | None = None,
    dice: bool = True,
) -> SafeString:
    targets = {name: target for (_, name), target in links.targets(viewer, [prop]).items()}
    text = (prop.gm_text if viewer.is_gm else "") if gm_side else prop.text
    return _html(viewer, text, targets, href, src, dice)


def preview(viewer: Viewer, text: str, href: Callable[[Target], str] | None = None) -> SafeString:
    return _html(viewer, text, links.targets_if_written(viewer, text), href, None, dice=False)


def talk(entry: EntryView) -> SafeString:
    """A message, alike for all its readers: where each link leads is for each reader's page to ask."""
    places = iter(range(len(entry.text)))

    def link(written: Written) -> str:
        return format_html(
            '<a class="wikilink" data-said="{}.{}">{}</a>', entry.id, next(places), written.label
        )

    return _drawn(entry.text, link) if "[[" in entry.text else markdown(entry.text)


def _html(
    viewer: Viewer,
    text: str,
    targets: Mapping[str, Target],
    href: Callable[[Target], str] | None,
    src: Callable[[str], str] | None,
    dice: bool,
) -> SafeString:
    pictures = images.visible(viewer).filter(id__in=wikilinks.images_in(text))
    sizes = {key: size for key, *size in pictures.values_list("id", "width", "height")}

    def link(written: Written) -> str:
        target = targets.get(fold(written.name))
        if target is None:
            return escape(written.label)
        what, route = ("character", "sheet") if target.kind == "character" else ("prop", "prop")
        args = [viewer.campaign_id, target.id] if what == "prop" else [target.id]
        address = href(target) if href else reverse(route, args=args)
        return format_html(
            '<a class="wikilink" href="{}" data-{}="{}">{}</a>', address, what, target.id, written.label
        )

    def image(image_id: str, alt: str) -> str:
        if image_id not in sizes:
            return escape(alt)
        address = src(image_id) if src else reverse("prop-image", args=[viewer.campaign_id, image_id])
        tag = '<img src="{}" alt="{}" width="{}" height="{}" loading="lazy">'
        return format_html(tag, address, alt, *sizes[image_id])

    return _drawn(text, link, image, _dice_button if dice else None, viewer.campaign_id)


def _dice_button(expression: str) -> str:
    button = '<button type="button" class="dice-link" data-command="roll" data-fields="{}">{}</button>'
    return format_html(button, urlencode({"expression": expression}), expression)


def _drawn(
    text: str,
    link: Callable[[Written], str],
    image: Callable[[str, str], str] | None = None,
    dice: Callable[[str], str] | None = None,
    owner: str = "",
) -> SafeString:
    """Markdown is drawn once for all readers, with slots that each reader's own HTML then fills."""
    slots: list[tuple[str, str]] = []

    def slot(words: str, html: str) -> str:
        slots.append((escape(words), html))
        return f"\ufdd0{len(slots) - 1}\ufdd1"

    def fill(found: re.Match[str]) -> str:
        if found["inert"]:
            return _SLOT.sub(lambda inner: slots[int(inner[1])][0], found[0])
        if found["dice"]:
            return dice(found[0]) if dice else found[0]
        return slots[int(found["slot"])][1]

    slotted = wikilinks.rewrite(
        re.sub("[\ufdd0\ufdd1]", "\ufffd", text),
        lambda written: slot(written.label, link(written)),
        image and (lambda key, alt: slot(alt, image(key, alt))),
        lambda expression: slot(expression, (dice or escape)(expression)),
    )
    return SafeString(_IN_HTML.sub(fill, markdown(slotted, owner)))
