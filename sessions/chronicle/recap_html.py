from sessions.chronicle.recap import Recap
from sessions.table_page.entry_html import render_entries


def recap_context(recap: Recap) -> dict[str, object]:
    """For `log/parts/recap.html`."""
    return {"recap": recap, "session": recap.session, "starred": render_entries(recap.starred)}
