import time
from contextlib import nullcontext

import pytest
from click.testing import CliRunner

from service.cli.main import main
from tests.in_process import Service, StillClock
from tests.portals.receiver import Receiver
from tests.processes import RedisServer
from workers.webhooks.courier import Courier


@pytest.fixture
def rami(redis, tmp_path):
    """Its clock stands at the real time, since receivers refuse a webhook from another."""
    service = Service(
        redis, tmp_path, StillClock(int(time.time()) * 1000), RAMI_WEBHOOK_TIMEOUT_SECONDS="30"
    )
    yield service
    service.close()


@pytest.fixture
def receiver():
    with Receiver() as endpoint:
        yield endpoint.start()


@pytest.fixture
def portal(rami, receiver):
    return rami.portal("Acme", receiver.url)


@pytest.fixture
def deliver(rami):
    """Lets some seconds pass, then sends the webhooks that are due, as a worker would."""
    courier = Courier(rami.services)

    def deliver(after=0):
        rami.clock.advance(after)
        for portal_id in rami.store.portals.ids():
            courier.deliver_due(portal_id)

    return deliver


@pytest.fixture
def command(rami, monkeypatch):
    """Runs `rami portal ...` on the store and clock of `rami`."""
    monkeypatch.setattr("service.cli.portal.opened_store", lambda: nullcontext(rami.store))
    return lambda *args: CliRunner().invoke(main, ["portal", *args], catch_exceptions=False)


@pytest.fixture
def own_redis(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server
