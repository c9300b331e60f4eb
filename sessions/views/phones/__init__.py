"""The site on a phone: on its Home Screen, and in its notifications."""
