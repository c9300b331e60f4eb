"""The site's session engine: Django's own, but a subscription follows its log-in to a new key."""

from django.contrib.sessions.backends import db

from sessions.models import Subscription


class SessionStore(db.SessionStore):  # Its name salts what is stored, so it must stay Django's.
    def create(self) -> None:
        """A new password gives this browser a new key, and then deletes the old one with all that is its."""
        old_key = self.session_key
        super().create()
        if old_key:
            Subscription.objects.filter(log_in=old_key).update(log_in=self.session_key)
