from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    def is_usable(self) -> bool:
        """Asked only after an error. A file that was read-only when it was opened stays so until it is reopened."""
        return False
