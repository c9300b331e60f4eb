from sessions.models.campaigns import Campaign, Role, Seat
from sessions.models.journal import Command, Entry
from sessions.models.knocks import Knock, Succession
from sessions.models.notifications import Subscription
from sessions.models.props import Boundary, BoundaryKind, Case, Illustration, Image, Link, Prop
from sessions.models.sharing import Share, Webhook, Wording

__all__ = [
    "Boundary",
    "BoundaryKind",
    "Campaign",
    "Case",
    "Command",
    "Entry",
    "Illustration",
    "Image",
    "Knock",
    "Link",
    "Prop",
    "Role",
    "Seat",
    "Share",
    "Subscription",
    "Succession",
    "Webhook",
    "Wording",
]
