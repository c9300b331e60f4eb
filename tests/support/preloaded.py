"""What a `Forked` process starts with: the libraries that take longest to import, and no settings."""

import gc
from importlib import import_module

from django.conf import settings

_MODULES = """
    channels.db channels.generic.websocket channels_redis.pubsub django.contrib.auth.hashers django.core.asgi
    django.core.cache.backends.redis django.core.management.commands.migrate django.db.backends.postgresql.base
    django.db.backends.sqlite3.base django.forms django.template.defaulttags django.views.generic environ httpx
    ijson markdown_it PIL.Image psycopg_pool pytest segno uvicorn uvicorn.protocols.http.auto
    uvicorn.protocols.websockets.auto rules.custom rules.sufficiently_advanced rules.timeless rules.tva tests.support.forks
    bs4 frontmatter icalendar jinja2 platformdirs psutil rules.custom unittest yaml
"""

for _name in _MODULES.split():
    import_module(_name)
assert not settings.configured
gc.freeze()
