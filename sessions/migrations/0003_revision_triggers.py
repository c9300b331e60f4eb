from django.db import migrations


class Migration(migrations.Migration):
    """Older data gets its triggers by being migrated: see `sessions.models.revision`."""

    dependencies = [("play", "0002_search_index")]
