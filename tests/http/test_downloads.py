"""A long answer of unstated length, such as a bundle: all of it comes, or the cut shows."""

from contextlib import ExitStack

import pytest
import requests

from tests.http.servers import HastyApi
from tests.http.wire import Wire, request
from tests.portals.test_prefixes import nginx
from tests.processes import RedisServer, wait_for

WHOLE = 32 * 2**20


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads")
    with RedisServer(folder) as store, HastyApi(folder, store.url, "STALL_SECONDS") as server:
        yield server


@pytest.fixture(params=["directly", "1.0", "1.1"])
def address(request, api, tmp_path):
    """Directly, or behind an nginx that speaks that version of HTTP to Rami."""
    with ExitStack() as stack:
        location = (
            f"location /games/ {{ proxy_pass {api.url}; proxy_http_version {request.param}; }}"
        )
        is_direct = request.param == "directly"
        base = api.url if is_direct else stack.enter_context(nginx(location, tmp_path))
        yield f"{base}/download"


def test_a_whole_download_ends_cleanly_and_a_cut_is_an_error(address):
    assert len(requests.get(address, timeout=30).content) == WHOLE
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        requests.get(f"{address}?fail", timeout=30)


def test_a_reader_that_pauses_for_longer_than_others_may_gets_all_of_it(api):
    with requests.get(f"{api.url}/download", stream=True, timeout=30) as paused:
        with Wire(api.url, 1024) as other:
            other.send(request("GET /docs/swagger-ui-bundle.js HTTP/1.1") * 20)

            def is_dropped():
                try:
                    other.send(b"\r\n")
                except OSError:
                    return True

            wait_for(is_dropped)
        assert len(paused.content) == WHOLE
