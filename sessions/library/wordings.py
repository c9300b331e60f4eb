"""What the whole table read on a prop, each time that it was shown or changed."""

from sessions.models import Entry, Prop

SHOWING_ITS_WORDS = ("prop.reveal", "prop.give", "prop.edit")
MOST_KEPT = 20


def keep(prop: Prop, entry: Entry) -> None:
    prop.wordings.create(entry=entry.id, text=prop.text, image=prop.image_id or "")
    oldest = prop.wordings.order_by("-pk").values_list("pk", flat=True)[MOST_KEPT:]
    prop.wordings.filter(pk__in=list(oldest)).delete()
