from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_revision_triggers"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="used_claim_key",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("starred", True)), fields=["campaign", "position"], name="journal_stars"
            ),
        ),
    ]
