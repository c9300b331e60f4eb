"""What each link means. A name is bound when it is written, or when its target comes, so a rename breaks nothing.

A GM's link may mean any of the GMs' props, by title or alias. A player's means only what they know, by title.
People name their notes for what they are about, so a note is meant only by talk or another note, and only if nothing
else has its name.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Q

from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.library import shown, wikilinks
from sessions.library.wikilinks import Written
from sessions.models import Entry, Link, Prop, Seat

Pins = Mapping[str, Mapping[str, str]]
"""By the id of a prop, the ids that names written in it stand for."""


class Target(NamedTuple):
    id: str
    title: str
    kind: str
    """A prop's, or `character`."""


class _Candidate(NamedTuple):
    id: str
    case: str | None
    readers: str
    is_own_note: bool
    by_alias: bool


def _link(campaign_id: str, written: Written, **more: object) -> Link:
    return Link(campaign_id=campaign_id, name=fold(written.name), bare_name=fold(written.bare_name), **more)


def _characters(campaign_id: str) -> dict[str, str]:
    seats = Seat.objects.taken().filter(campaign=campaign_id, character__isnull=False)
    return dict(seats.order_by("created_at").values_list("character", "character__name"))


def _candidates(campaign_id: str, names: set[str]) -> dict[str, list[_Candidate]]:
    props = Prop.objects.filter(campaign=campaign_id).order_by(*shown.IN_ORDER)
    if len(names) < 500:
        props = props.filter(Q(folded_title__in=names) | Q(folded_aliases__gt=""))
    by_name: dict[str, list[_Candidate]] = {}
    columns = ("id", "folded_title", "folded_aliases", "case", "readers", "author")
    for key, title, aliases, case, readers, author in props.values_list(*columns):
        for place, name in enumerate([title, *aliases.splitlines()]):
            by_name.setdefault(name, []).append(_Candidate(key, case, readers, bool(author), place > 0))
    return by_name


def _bind(campaign_id: str, links: Sequence[Link], cases: Mapping[str | None, str | None]) -> None:
    """Finds targets for those that have none. `cases` has the case of each source that is one of the GMs' props."""
    if not links:
        return
    by_name = _candidates(campaign_id, {name for link in links for name in (link.name, link.bare_name)})
    characters = {fold(name): key for key, name in _characters(campaign_id).items()}
    for link in links:
        writer = Viewer(campaign_id, link.player, is_gm=not link.player)
        may_mean_a_note = link.source_id not in cases and link.name not in characters
        found = [
            (
                name != link.name,
                each.is_own_note,
                each.by_alias,
                each.case != cases.get(link.source_id),
                place,
                each.id,
            )
            for name in (link.name, link.bare_name)
            for place, each in enumerate(by_name.get(name, []))
            if writer.may_read(each.readers)
            and (writer.is_gm or not each.by_alias)
            and (not each.is_own_note or (may_mean_a_note and each.id != link.source_id))
        ]
        link.target_id = link.target_id or (min(found)[-1] if found else None)
        link.character_id = link.character_id or characters.get(link.name, "")


def index(campaign_id: str, props: Sequence[Prop], pins: Pins | None = None) -> None:
    """Brings saved props' links into step with their texts. A name that was there before means what it did."""
    earlier = Link.objects.filter(source__in=props)
    meant = {(link.source_id, link.name): link for link in earlier}
    links: dict[tuple[str, bool, str], Link] = {}
    for prop in props:
        pinned = {fold(name): target for name, target in (pins or {}).get(prop.id, {}).items()}
        player = "" if prop.author is None or prop.author.is_gm else prop.author.id
        for gm_side, text in ((False, prop.text), (True, prop.gm_text)):
            for written in wikilinks.find(text):
                link = _link(campaign_id, written, source_id=prop.id, gm_side=gm_side, player=player)
                if before := meant.get((prop.id, link.name)):
                    link.target_id, link.character_id = before.target_id, before.character_id
                link.target_id = pinned.get(link.name) or pinned.get(
                    link.name.partition("#")[0], link.target_id
                )
                links[prop.id, gm_side, link.name] = link
    _bind(campaign_id, list(links.values()), {prop.id: prop.case_id for prop in props if not prop.author_id})
    earlier.delete()
    Link.objects.bulk_create(links.values(), batch_size=500)


def adopt(campaign_id: str, props: Iterable[Prop]) -> None:
    """Links that led nowhere may mean these, now that they are there, renamed or known."""
    names = {name for prop in props for name in (prop.folded_title, *prop.folded_aliases.splitlines())}
    dangling = Link.objects.filter(campaign=campaign_id, target=None)
    links = list(dangling.filter(Q(name__in=names) | Q(bare_name__in=names)))
    sources = Prop.objects.filter(id__in={link.source_id for link in links}, author=None)
    _bind(campaign_id, links, dict(sources.values_list("id", "case")))
    by_target: dict[str, list[int]] = {}
    for link in links:
        if link.target_id:
            by_target.setdefault(link.target_id, []).append(link.pk)
    for target, keys in by_target.items():
        Link.objects.filter(pk__in=keys).update(target=target)


def _followed(viewer: Viewer, links: Sequence[Link]) -> list[tuple[Link, Target]]:
    """Those that lead somewhere for this viewer."""
    if not links:
        return []
    props = shown.visible(viewer).filter(id__in={link.target_id for link in links})
    known = {row[0]: Target(*row) for row in props.values_list("id", "title", "kind")}
    characters = _characters(viewer.campaign_id)
    by_name = {fold(name): key for key, name in characters.items()}
    followed = []
    for link in links:
        character = link.character_id or by_name.get(link.name, "")
        if link.target_id in known:
            followed.append((link, known[link.target_id]))
        elif character in characters:
            followed.append((link, Target(character, characters[character], "character")))
    return followed


def targets(viewer: Viewer, props: Sequence[Prop]) -> dict[tuple[str | None, str], Target]:
    """By a prop's id and a folded name in it."""
    links = Link.objects.filter(shown.sides(viewer), source__in=props).order_by("pk")
    return {(link.source_id, link.name): target for link, target in _followed(viewer, list(links))}


def targets_if_written(viewer: Viewer, text: str) -> dict[str, Target]:
    """By folded name, for a text that is not saved."""
    player = "" if viewer.is_gm else viewer.seat_id
    links = [_link(viewer.campaign_id, written, player=player) for written in set(wikilinks.find(text))]
    _bind(viewer.campaign_id, links, {})
    return {link.name: target for link, target in _followed(viewer, links)}


def backlinks(viewer: Viewer, prop: Prop) -> list[shown.PropLine]:
    sources = Link.objects.filter(shown.sides(viewer), target=prop).values("source")
    return shown.lines_of(viewer, shown.visible(viewer).filter(id__in=sources).exclude(id=prop.id))


def say(speaker: Seat, entry_id: str, text: str) -> None:
    """Keeps the names of a message's links, since its readers get only their words."""
    earlier = Link.objects.filter(campaign=speaker.campaign_id, said_in=entry_id)
    meant, player = {link.words: link for link in earlier}, "" if speaker.is_gm else speaker.id
    links: dict[str, Link] = {}
    for written in wikilinks.find(text):
        link = _link(speaker.campaign_id, written, said_in=entry_id, words=fold(written.label), player=player)
        links.setdefault(link.words, meant.get(link.words, link) if link.name == link.words else link)
    _bind(speaker.campaign_id, list(links.values()), {})
    earlier.delete()
    Link.objects.bulk_create(links.values())


def said(viewer: Viewer, entry_id: str, place: int) -> Target | None:
    """What a message's link leads to for this viewer, counting its links from 0."""
    messages = feed.visible(viewer).filter(kind="say")
    entry = messages.filter(id=entry_id).first() if entry_id.isalnum() else None
    written = wikilinks.find(entry.text)[place : place + 1] if entry else []
    if not (entry and written):
        return None
    words = fold(written[0].label)
    # A revealed message is a copy of the secret one.
    secret = Entry.objects.filter(command__campaign=viewer.campaign_id, command__key__in=[entry.amends])
    kept = Link.objects.filter(said_in__in=secret.values("id") if entry.amends else [entry.id])
    if followed := _followed(viewer, list(kept.filter(words=words))):
        return followed[0][1]
    # As a link to nothing would, or one from a file, which holds only the words.
    return targets_if_written(viewer, f"[[{written[0].label}]]").get(words)
