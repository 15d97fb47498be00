"""A Redis that has just started answers nothing else until it has read its files."""

import time

from redis import Redis
from redis.exceptions import BusyLoadingError

from service.runtime.process_log import log
from service.store.client.primaries import ping_each

LOADING = "Redis is loading its data."

_POLL_SECONDS = 0.1


def is_loading(redis: Redis) -> bool:
    try:
        ping_each(redis)
    except BusyLoadingError:
        return True
    return False


def wait_while_loading(redis: Redis) -> None:
    if is_loading(redis):
        log.warning("%s Waiting for it.", LOADING)
        while is_loading(redis):
            time.sleep(_POLL_SECONDS)
