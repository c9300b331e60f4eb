"""Running the ASGI application on uvicorn."""

import socket
import sys

import uvicorn
from django.conf import settings
from uvicorn.supervisors import Multiprocess

LARGEST_MESSAGE = 1024 * 1024
"""Far above the largest command, so that an oversized one gets an answer before a huge one is hung up on."""
KEEP_ALIVE_SECONDS = 120
"""A tunnel reuses a connection for 90. If we hung up first, a request that crossed with that would get a 502."""


def listen(host: str, port: int) -> socket.socket:
    if ":" not in host:
        return socket.create_server((host, port), backlog=2048)
    both = socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=socket.AF_INET6, backlog=2048, dualstack_ipv6=both)


def configured(workers: int) -> uvicorn.Config:
    return uvicorn.Config(
        "config.asgi:application",
        workers=workers,
        # The default loop on Windows closes the listening socket if one client resets as it is accepted.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        lifespan="on",
        log_config=settings.LOGGING,
        log_level="warning",
        access_log=False,  # paths hold invites and private links
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # it doubles the memory of a socket
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=10,  # a busy machine is slow to start a worker
    )


def run(listener: socket.socket, workers: int = 1) -> None:
    config = configured(workers)
    # asyncio turns Nagle's delay off only for sockets that it opened itself. Connections inherit this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if workers == 1:
        uvicorn.Server(config).run(sockets=[listener])
    else:
        Multiprocess(config, [listener]).run()
