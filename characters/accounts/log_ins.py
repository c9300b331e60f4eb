"""The site's session engine: Django's own, but a device and its notifications follow their log-in to a new key."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import ForeignObjectRel


class SessionStore(db.SessionStore):  # Its name salts what is stored, so it must stay Django's.
    def create(self) -> None:
        """A new password gives this browser a new key, and then deletes the old one with all that is its."""
        old_key = self.session_key
        super().create()
        for relation in Session._meta.get_fields(include_hidden=True) if old_key else ():
            if isinstance(relation, ForeignObjectRel):
                rows, log_in = relation.field.model._base_manager, relation.field.name
                rows.filter(**{log_in: old_key}).update(**{log_in: self.session_key})
