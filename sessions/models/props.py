"""What lies on the table beside the dice."""

from django.db import models

from characters.ids import new_id
from rules.fields import LINE_LENGTH, NAME_LENGTH, TITLE_LENGTH
from sessions.models.campaigns import Campaign, Seat


class ImageQuerySet(models.QuerySet["Image"]):
    def unused(self) -> "ImageQuerySet":
        return self.filter(props=None, illustrations=None).only("id")


class Image(models.Model):
    """Kept in the database, so that one backup holds everything and every worker can serve it."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="images")
    content_type = models.CharField(max_length=40)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    size = models.PositiveIntegerField()
    content = models.BinaryField()

    objects = ImageQuerySet.as_manager()


class Case(models.Model):
    """A folder of props with a briefing: a mission, a quest, a situation."""

    class State(models.TextChoices):
        PREPARING = "preparing"
        RUNNING = "running"
        CLOSED = "closed"

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cases")
    title = models.CharField(max_length=TITLE_LENGTH)
    state = models.CharField(max_length=10, choices=State, default=State.PREPARING)
    readers = models.TextField(default="|gm|")  # the table's, once it has been started
    order = models.PositiveIntegerField(default=0)
    briefing = models.OneToOneField("Prop", models.SET_NULL, null=True, related_name="+")
    setup = models.JSONField(default=dict)  # the game's `case_fields`
    extra = models.JSONField(default=dict)  # a file's keys that mean nothing to us
    created_at = models.DateTimeField(auto_now_add=True)


class Prop(models.Model):
    """Saved by `sessions.library.saving`, which keeps its links, illustrations and folded words in step."""

    class Kind(models.TextChoices):
        SCENE = "scene"
        CARD = "card"
        HANDOUT = "handout"
        CLOCK = "clock"
        NOTE = "note"
        CLUE = "clue"
        ITEM = "item"
        OBJECTIVE = "objective"
        TABLE = "table"

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="props")
    case = models.ForeignKey(Case, models.SET_NULL, null=True, related_name="props")
    author = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="notes")  # null for the GMs'
    kind = models.CharField(max_length=10, choices=Kind)
    readers = models.TextField()  # who knows it, in keys as an entry's
    laid_for = models.TextField(blank=True, default="")  # those of them who have it on the table
    order = models.PositiveIntegerField(default=0)
    title = models.CharField(max_length=TITLE_LENGTH)
    aliases = models.JSONField(default=list)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True)
    image = models.ForeignKey(Image, models.SET_NULL, null=True, related_name="props")
    segments = models.PositiveSmallIntegerField(default=0)
    filled = models.PositiveSmallIntegerField(default=0)
    grade = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    # Characters, by id. They may leave, and what they found or took with them still says so.
    finder = models.CharField(max_length=16, blank=True, default="")
    holder = models.CharField(max_length=16, blank=True, default="")
    done = models.BooleanField(default=False)
    details = models.JSONField(default=dict)  # the game's `prop_fields`
    extra = models.JSONField(default=dict)  # a file's keys that mean nothing to us
    created_at = models.DateTimeField(auto_now_add=True)
    # For search and links.
    folded_title = models.TextField(blank=True, default="")
    folded_aliases = models.TextField(blank=True, default="")  # one a line
    folded_text = models.TextField(blank=True, default="")
    folded_gm_text = models.TextField(blank=True, default="")

    class Meta:
        indexes = [models.Index(fields=["campaign"], name="props_laid", condition=models.Q(laid_for__gt=""))]


class Link(models.Model):
    """What a `[[name]]` in a prop or a message was found to mean. The text itself is never rewritten."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="links", db_index=False)
    source = models.ForeignKey(Prop, models.CASCADE, null=True, related_name="links")
    # For a message: its entry, and the words that stand in its text in place of the name.
    said_in = models.CharField(max_length=16, blank=True, db_index=True)
    words = models.TextField(blank=True)
    gm_side = models.BooleanField(default=False)
    player = models.CharField(max_length=16, blank=True)  # its writer's seat, unless that is a GM's
    name = models.TextField()  # folded
    bare_name = models.TextField()  # without its folder and heading
    target = models.ForeignKey(Prop, models.SET_NULL, null=True, related_name="backlinks")
    character_id = models.CharField(max_length=16, blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "target"], name="links_by_target")]


class Illustration(models.Model):
    """An image in a prop's text, which is as secret as the side that it is on."""

    prop = models.ForeignKey(Prop, models.CASCADE, related_name="illustrations")
    image = models.ForeignKey(Image, models.CASCADE, related_name="illustrations")
    gm_side = models.BooleanField()


class BoundaryKind(models.TextChoices):
    # The API's schema knows a type by its bare name, so this one can't be `Kind` too.
    LINE = "line"
    VEIL = "veil"


class Boundary(models.Model):
    """A line or a veil. It has no author and no time, on purpose."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="boundaries")
    kind = models.CharField(max_length=10, choices=BoundaryKind)
    text = models.CharField(max_length=LINE_LENGTH)
