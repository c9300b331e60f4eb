from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class SessionsConfig(AppConfig):
    name = "sessions"
    label = "play"  # Django's own sessions app has the obvious one

    def ready(self) -> None:
        from sessions import actions
        from sessions.campaigns import renaming, reunion  # noqa: F401 (They hear of changes to people.)
        from sessions.commands.context import CommandContext
        from sessions.commands.parsing import TABLE_ACTIONS
        from sessions.library.for_rules import CampaignLibrary
        from sessions.live import credentials  # noqa: F401 (Its receivers ring the bell.)
        from sessions.models import revision
        from sessions.notifications import subscriptions  # noqa: F401 (Its receiver ends them with a seat.)

        TABLE_ACTIONS[:] = actions.ACTIONS
        CommandContext.open_library = CampaignLibrary
        pre_migrate.connect(revision.remove_triggers, sender=self)
        post_migrate.connect(revision.install_triggers, sender=self)
