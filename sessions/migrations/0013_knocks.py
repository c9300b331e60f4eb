import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import characters.ids


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_devices"),
        ("play", "0012_display"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Knock",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=characters.ids.new_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("word", models.CharField(max_length=20)),
                ("turned_away", models.BooleanField(default=False)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Succession",
            fields=[
                (
                    "old",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="succession",
                        serialize=False,
                        to="play.seat",
                    ),
                ),
                ("cut_links", models.JSONField(default=list)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="one_seat_per_person",
        ),
        migrations.AddField(
            model_name="campaign",
            name="knocked_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("removed_at", None)),
                fields=("campaign", "person"),
                name="one_seat_at_a_time",
            ),
        ),
        migrations.AddField(
            model_name="knock",
            name="person",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="knocks",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="knock",
            name="seat",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="knocks", to="play.seat"
            ),
        ),
        migrations.AddField(
            model_name="succession",
            name="new",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="origin", to="play.seat"
            ),
        ),
    ]
