from django.conf import settings
from django.urls import set_script_prefix

from config.front.protocol import Application, Receive, Scope, Send, header


def at_the_public_url(application: Application) -> Application:
    """Present each request as its browser made it, whatever the proxy kept of its path and scheme."""

    async def present(scope: Scope, receive: Receive, send: Send) -> None:
        if url := settings.PUBLIC_URL:
            # Django does this for requests only, and frames and background jobs make links too.
            set_script_prefix(url.path or "/")
        if url and scope["type"] != "lifespan":
            path = scope["path"]
            if f"{path}/".startswith(f"{url.path}/"):
                path = path.removeprefix(url.path)
            scope = scope | {"root_path": url.path, "path": url.path + (path or "/")}
            if scope["type"] == "http" and header(scope, b"x-forwarded-proto") != "http":
                scope["scheme"] = url.scheme
            if header(scope, b"host") == url.host:  # nginx's $host leaves out the port.
                others = [each for each in scope["headers"] if each[0] != b"host"]
                scope["headers"] = [(b"host", url.netloc.encode()), *others]
        await application(scope, receive, send)

    return present
