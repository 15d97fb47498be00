import io
import socket
from types import SimpleNamespace

import psutil
import pytest
import requests
import segno

from service.runtime.lan import lan_urls
from tests.processes import Rami, run_rami, wait_for


@pytest.mark.parametrize(
    ("interfaces", "hosts"),
    [
        ({"lo": "127.0.0.1"}, []),
        ({"eth0 (unplugged)": "10.0.0.4", "wlan0": "192.168.1.20"}, ["192.168.1.20"]),
        (
            {"docker0": "172.17.0.1", "utun3": "10.8.0.2", "en5": "169.254.3.3", "en0": "10.1.0.7"},
            ["10.1.0.7", "169.254.3.3", "172.17.0.1", "10.8.0.2"],
        ),
    ],
)
def test_the_rooms_network_comes_before_those_of_containers_and_vpns(
    monkeypatch, interfaces, hosts
):
    states = {name: SimpleNamespace(isup="unplugged" not in name) for name in interfaces}
    addresses = {
        name: [
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
            SimpleNamespace(family=socket.AF_INET, address=address),
        ]
        for name, address in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)

    assert lan_urls(8000) == [f"http://{host}:8000" for host in hosts]


def test_with_lan_the_terminal_and_the_page_give_an_address_that_answers(real_redis, tmp_path):
    if not lan_urls(0):
        pytest.skip("This machine is on no network")
    with Rami(tmp_path, "--lan", PYTHONIOENCODING="latin-1") as rami, requests.Session() as tablet:
        tablet.trust_env = False  # Straight to this machine, whatever proxy is set.
        url, drawing = lan_urls(int(rami.url.rsplit(":", 1)[1]))[0], io.StringIO()
        segno.make_qr(url).terminal(drawing, compact=True)

        wait_for(lambda: f"On the tablets, open {url}\n" in rami.log)
        wait_for(lambda: drawing.getvalue() in rami.log)
        assert tablet.get(f"{url}/healthz", timeout=30).ok
        assert (
            tablet.get(f"{rami.url}/web/lan.js", timeout=30).text == f'export default "{url}/";\n'
        )


def test_lan_is_refused_together_with_a_host(tmp_path):
    done = run_rami("serve", "--lan", "--host", "127.0.0.1", RAMI_DATA_DIR=tmp_path)

    assert (done.returncode, "Leave out --host" in done.stderr) == (2, True)
