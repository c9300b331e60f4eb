"""What a player says that they try. A game keeps it in the entry's sentence, and as the fact `intent`."""

from typing import Annotated

from pydantic import Field

from rules.fields import Line

Intent = Annotated[Line | None, Field(description="What they try.")]


def trying(intent: str | None) -> str:
    """To follow the roll's name in a sentence: `Okafor, Force, “Hold the door”: 12`."""
    return f", “{intent}”" if intent else ""
