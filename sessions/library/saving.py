"""Writing props, with all that is derived from them. The caller holds the campaign's lock."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Max, Q, QuerySet

from characters.games import game_named
from rules import Input, Refusal
from rules.refusals import read
from sessions.journal.folding import fold
from sessions.library import fields, links, random_tables, sides, wikilinks
from sessions.library.circles import GMS, Circle
from sessions.models import Campaign, Illustration, Image, Link, Prop


def check_room(campaign: Campaign, more: int = 1) -> None:
    if campaign.props.filter(author=None).count() + more > fields.MOST_PROPS:
        raise Refusal(f"A campaign holds {fields.MOST_PROPS:,} props. Delete some first.")


def next_order(campaign: Campaign) -> int:
    return int(campaign.props.aggregate(last=Max("order", default=0))["last"]) + 1


def _checked(model: type[Input] | None, given: Mapping[str, Any]) -> dict[str, Any]:
    return read(model or Input, given).model_dump(mode="json", exclude_defaults=True)


def checked_setup(campaign: Campaign, setup: Mapping[str, Any] | None) -> dict[str, Any]:
    return _checked(game_named(campaign.game).case_fields, setup or {})


def move_secrets(prop: Prop) -> None:
    """Unsaved. What was typed on the players' side and marked as secret goes to the GM's, once."""
    prop.text, secrets = sides.without_secrets(prop.text)
    kept = f"\n\n{prop.gm_text}\n\n"
    new = [secret for secret in secrets if f"\n\n{secret}\n\n" not in kept]
    prop.gm_text = "\n\n".join(filter(None, [prop.gm_text, *new]))
    if len(prop.gm_text) > fields.TEXT_LENGTH:
        raise Refusal(
            f"With what is marked as secret here, the GM's side would pass {fields.TEXT_LENGTH:,} characters.",
            field="text",
        )


def check(campaign: Campaign, prop: Prop) -> None:
    """Refuses one that makes no sense, and puts its details and rows in their stored form."""
    game = game_named(campaign.game)
    if prop.segments and prop.kind != Prop.Kind.CLOCK:
        raise Refusal("Only a clock has segments.", field="segments")
    if prop.grade and prop.kind != Prop.Kind.CLUE:
        raise Refusal("Only a clue has a grade.", field="grade")
    if prop.grade and game.clue_grades and prop.grade not in game.clue_grades:
        raise Refusal(f"A clue's grade is one of: {', '.join(game.clue_grades)}.", field="grade")
    if prop.image_id and not campaign.images.filter(id=prop.image_id).exists():
        raise Refusal("This campaign has no such image. Upload it again.", field="image")
    if prop.kind == Prop.Kind.TABLE:
        prop.text = random_tables.tidied(prop.text)
        if len(prop.text) > fields.TEXT_LENGTH:
            raise Refusal(f"A table is limited to {fields.TEXT_LENGTH:,} characters.", field="text")
    prop.details = _checked(game.prop_fields.get(prop.kind), prop.details)


def become(campaign: Campaign, prop: Prop, kind: str) -> None:
    """Changes its kind, unsaved. Details that the new kind lacks wait among its extra keys."""
    if kind == Prop.Kind.NOTE and Circle.of(prop) != GMS:
        raise Refusal(f"A note is for GMs alone. Hide “{prop.title}” first.", field="kind")
    model = game_named(campaign.game).prop_fields.get(kind, Input)
    keys = prop.extra | prop.details | ({"grade": prop.grade} if prop.grade else {})
    prop.details = {name: value for name, value in keys.items() if _fits(model, name, value)}
    grade, grades = keys.get("grade"), game_named(campaign.game).clue_grades
    prop.grade = keys.pop("grade") if kind == Prop.Kind.CLUE and grade in grades else ""
    prop.extra = {name: value for name, value in keys.items() if name not in prop.details}
    prop.kind, prop.filled, prop.done, prop.holder, prop.finder = kind, 0, False, "", ""
    prop.segments = fields.USUAL_SEGMENTS if kind == Prop.Kind.CLOCK else 0
    if Circle.read(prop.laid_for) == GMS:
        prop.laid_for = ""


def _fits(model: type[Input], name: str, value: object) -> bool:
    try:
        return name in model.model_fields and bool(read(model, {name: value}))
    except Refusal:
        return False


def _fold(prop: Prop) -> None:
    prop.folded_title = fold(prop.title)
    prop.folded_aliases = "\n".join(map(fold, prop.aliases))
    prop.folded_text = fold(wikilinks.as_words(prop.text).replace("*", ""))
    names = [written.name for text in (prop.text, prop.gm_text) for written in wikilinks.find(text)]
    keys = [str(value) for value in (*prop.details.values(), *prop.extra.values())]
    prop.folded_gm_text = fold(" ".join([wikilinks.as_words(prop.gm_text).replace("*", ""), *names, *keys]))


def _index(campaign_id: str, props: Sequence[Prop], pins: links.Pins | None = None) -> None:
    links.adopt(campaign_id, props)
    links.index(campaign_id, props, pins)
    # A player's note could otherwise lay claim to any image whose id they had once seen.
    wanted = [
        Illustration(prop=prop, image_id=image, gm_side=gm_side)
        for prop in props
        if not prop.author_id
        for gm_side, text in ((False, prop.text), (True, prop.gm_text))
        for image in wikilinks.images_in(text)
    ]
    held = Image.objects.filter(campaign=campaign_id, id__in={each.image_id for each in wanted})
    ours = set(held.values_list("id", flat=True))
    Illustration.objects.filter(prop__in=props).delete()
    Illustration.objects.bulk_create([each for each in wanted if each.image_id in ours], batch_size=500)


def save(prop: Prop) -> None:
    _fold(prop)
    prop.save()
    _index(prop.campaign_id, [prop])


def add_many(campaign: Campaign, props: Sequence[Prop], targets: links.Pins | None = None) -> None:
    for prop in props:
        prop.campaign = campaign
        _fold(prop)
    Prop.objects.bulk_create(props, batch_size=100)
    _index(campaign.id, props, targets)


def images_of(props: QuerySet[Prop]) -> list[str]:
    illustrations = Illustration.objects.filter(prop__in=props).values_list("image", flat=True)
    return [*props.exclude(image=None).values_list("image", flat=True), *illustrations]


def delete(campaign: Campaign, props: QuerySet[Prop]) -> None:
    """With the images that nothing else bears."""
    borne = images_of(props)
    props.only("id").delete()
    campaign.images.filter(id__in=borne).unused().delete()


def forget_secrets(campaign: Campaign) -> None:
    """All that only a GM could read."""
    campaign.props.filter(readers=GMS.readers).only("id").delete()
    campaign.cases.filter(readers=GMS.readers).delete()
    campaign.cases.update(setup={}, extra={})
    campaign.props.update(gm_text="", folded_gm_text="", aliases=[], folded_aliases="", grade="", extra={})
    public = game_named(campaign.game).public_details
    for key, details in campaign.props.exclude(details={}).values_list("id", "details"):
        campaign.props.filter(id=key).update(
            details={name: details[name] for name in public if name in details}
        )
    Link.objects.filter(campaign=campaign, gm_side=True).delete()
    Illustration.objects.filter(prop__campaign=campaign, gm_side=True).delete()
    campaign.images.unused().delete()
    told = Q(kind__startswith="prop.") | Q(kind__startswith="case.")
    campaign.entries.filter(told, readers=GMS.readers).exclude(kind="prop.roll").delete()
    campaign.note_props_changed()
