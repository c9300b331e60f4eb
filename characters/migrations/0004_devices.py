from datetime import timedelta

import django.db.models.deletion
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

import characters.ids


def list_the_browsers_already_signed_in(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """Or one that is never used again could not be signed out."""
    device = apps.get_model("characters", "Device")
    people = set(apps.get_model("characters", "Person").objects.values_list("pk", flat=True))
    devices = [
        device(
            session_id=session.pk,
            person_id=person,
            name="A browser",
            last_used=(session.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)).date(),
        )
        for session in apps.get_model("sessions", "Session").objects.iterator()
        if (person := SessionStore().decode(session.session_data).get(SESSION_KEY)) in people
    ]
    device.objects.bulk_create(devices, batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0003_host"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Device",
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
                ("name", models.CharField(max_length=60)),
                ("last_used", models.DateField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="sessions.session"),
                ),
            ],
        ),
        migrations.RunPython(list_the_browsers_already_signed_in, migrations.RunPython.noop),
    ]
