"""Where a game breaks its contract. Play goes on safely, the host's log says so, and the contract suite fails."""

import logging

logger = logging.getLogger(__name__)


def report(action: str, breach: str, cause: Exception | None = None) -> None:
    logger.error("%s %s", action, breach, exc_info=cause)
