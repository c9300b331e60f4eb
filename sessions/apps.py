from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "play"  # Django's own sessions app has the obvious one

    def ready(self) -> None:
        from sessions.live import credentials  # noqa: F401 (Its receivers ring the bell.)
        from sessions.models import revision

        pre_migrate.connect(revision.remove_triggers, sender=self)
        post_migrate.connect(revision.install_triggers, sender=self)
