import gc
import os
from importlib import import_module
from typing import cast

from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402

from config import jobs  # noqa: E402
from config.front.bodies import with_bounded_bodies  # noqa: E402
from config.front.connections import releasing_connections  # noqa: E402
from config.front.protocol import Application  # noqa: E402
from config.front.public_url import at_the_public_url  # noqa: E402
from config.front.quotas import (  # noqa: E402
    paced,
    with_few_imports,
    with_few_sockets,
)
from sessions.routing import sockets  # noqa: E402

_by_protocol = {
    "http": paced(with_few_imports(with_bounded_bodies(releasing_connections(cast(Application, pages))))),
    "websocket": paced(with_few_sockets(cast(Application, sockets))),
    "lifespan": jobs.lifespan,
}
application = at_the_public_url(cast(Application, ProtocolTypeRouter(_by_protocol)))

# A full collection holds up every table. So it has no module to walk, and is seldom made.
import_module(settings.ROOT_URLCONF)
gc.freeze()
gc.set_threshold(10_000)
