"""What every game does with the library as play begins."""

from rules.library import Library, Prop
from rules.refusals import Refusal


def start(library: Library, case_id: str | None, title: str | None) -> str:
    """Runs the case, if one is named. Returns the title to play under, which is the case's by default."""
    if case_id:
        case = library.case(case_id)
        title = title or case.title
        library.start_case(case.id)
    if title is None:
        raise Refusal("Give it a name first.", field="title")
    return title


def introduce(library: Library, prop: Prop) -> str:
    """Its title, for an entry to the table. The table is shown it, so that the title gives nothing away."""
    if not prop.known:
        library.reveal(prop.id)
    return prop.title
