"""The API and the web table at an address that is not the root."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest
import requests
from playwright.sync_api import sync_playwright

from tests.clients import Client, Stream
from tests.portals.games import QUICK_WIN, seat_two
from tests.portals.guide import Terminal, block
from tests.processes import Api, free_port, program, run_rami, wait_for
from tests.web.conftest import QUIET
from tests.web.visitor import Visitor

PREFIX = "/games/rami"
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path tmp; proxy_temp_path tmp;
    fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
    server {{ listen 127.0.0.1:{port}; location / {{ return 404; }} {location} }}
}}
"""


@contextmanager
def nginx(location, folder):
    port = free_port()
    (folder / "nginx.conf").write_text(NGINX.format(port=port, location=location))
    with Terminal(f"{program('nginx')} -e stderr -p . -c nginx.conf", folder, port):
        yield f"http://127.0.0.1:{port}{PREFIX}"


def assert_everything_works_at(base):
    for page in (f"{base}/", f"{base}/docs"):
        links = re.findall(r'(?:src|href)="([^"]+)"', requests.get(page, timeout=30).text)
        assert links
        for link in (urljoin(page, link) for link in links):
            assert link.startswith(base)
            assert requests.get(link, timeout=30).status_code == 200, link
    assert requests.get(base, timeout=30).url == f"{base}/"
    client = Client.over_http(base)
    assert "openapi: 3.1.0" in client.get("/openapi.yaml").text
    assert client.get("/v1/nothing").error == (404, "not_found")

    player = client.player()
    made = player.post("/v1/games", {"level": 2, "bots": ["easy"]})
    game = made.ok
    assert urljoin(base, made.headers["Location"]) == f"{base}/v1/games/{game['id']}"
    ticket = urljoin(base, player.move(game, "stream-tickets").ok["url"])
    with Stream(requests.get(ticket, stream=True, timeout=30)) as stream:
        assert len(stream.events_up_to(4)) == 4
        assert player.move(game, "draw", pile="stock").ok
        assert [event["type"] for event in stream.events_up_to(5)] == ["drew"]


@pytest.mark.parametrize("told_by", ["setting", "header"])
def test_behind_nginx_whether_or_not_it_strips_the_prefix(redis, servers, tmp_path, told_by):
    by_setting = {"RAMI_PATH_PREFIX": PREFIX}
    settings = by_setting if told_by == "setting" else {"RAMI_TRUSTED_PROXIES": "127.0.0.1"}
    with Api(tmp_path, servers("redis").url, **settings) as api:
        keeping = block("proxy_pass", {8000: api.url.rpartition(":")[2]})
        for location in (keeping, keeping.replace(f"{api.url};", f"{api.url}/;")):
            with nginx(location, tmp_path) as base:
                assert_everything_works_at(base)


def test_a_portals_player_wins_at_the_table_behind_nginx(redis, servers, tmp_path):
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser")
    with (
        Api(tmp_path, servers("redis").url, RAMI_PATH_PREFIX=PREFIX, RAMI_GUESTS="off") as api,
        nginx(block("proxy_pass", {8000: api.url.rpartition(":")[2]}), tmp_path) as base,
        sync_playwright() as playwright,
    ):
        portal = api.portal()
        player, _, game = seat_two(portal, deals=[QUICK_WIN])
        visitor = Visitor(playwright.chromium.launch(executable_path=chromium, args=QUIET), base)
        fetched = []
        visitor.page.on("request", lambda request: fetched.append(request.url))

        visitor.page.goto(f"{base}#token={player.token}&game={game['id']}")
        visitor.draw("Stock")
        visitor.tap("9")

        assert wait_for(lambda: portal.game(game)["result"])["winner"] == 0
        assert [url for url in fetched if not url.startswith(base)] == visitor.faults == []


def test_mounted_inside_another_application(redis, servers, tmp_path):
    port, settings = free_port(), {"RAMI_REDIS_URL": servers("redis").url}
    base = f"http://127.0.0.1:{port}"
    made = run_rami("portal", "create", "arcade", "--json", **settings).stdout
    (tmp_path / "arcade.json").write_text(made)
    (tmp_path / "arcade.py").write_text(block("Flask(", {8000: f"{port}/rami"}))
    (tmp_path / "wsgi.py").write_text(block("DispatcherMiddleware"))
    settings["GUNICORN_CMD_ARGS"] = "--no-control-socket --graceful-timeout 1"

    with Terminal(block("gunicorn", {5000: port}), tmp_path, port, **settings):
        assert f'src="{base}/rami/#token=' in Client.over_http(base).get("/play/Tom").text
        portal = Client.over_http(f"{base}/rami").with_token(json.loads(made)["key"])
        assert len(portal.get("/v1/games").ok["items"]) == 1
        assert_everything_works_at(f"{base}/rami")


def location_of_a_new_game(service, forwarded_prefix):
    headers = {"X-Forwarded-Prefix": forwarded_prefix}
    made = service.guest().post("/v1/games", {"level": 1}, headers=headers)
    return made.headers["Location"].removesuffix(f"/v1/games/{made.ok['id']}")


def test_a_forwarded_prefix_counts_only_from_a_trusted_proxy(rami):
    assert location_of_a_new_game(rami, "/there") == ""
    assert location_of_a_new_game(rami.another(RAMI_TRUSTED_PROXIES="10.0.0.0/8"), "/there") == ""
    assert location_of_a_new_game(rami.another(RAMI_TRUSTED_PROXIES="127.0.0.1"), "/a/") == "/a"


@pytest.mark.parametrize("prefix", ["//site.example", "https://site.example", "a", "/a b", "/<b>"])
def test_a_forwarded_prefix_that_is_not_a_plain_path_is_ignored(rami, prefix):
    assert location_of_a_new_game(rami.another(RAMI_TRUSTED_PROXIES="127.0.0.1"), prefix) == ""


def test_the_redirect_to_the_slash_names_no_host_or_scheme(rami):
    answer = rami.another(RAMI_PATH_PREFIX=PREFIX).client.get(PREFIX)

    assert (answer.status, answer.headers["Location"]) == (308, f"{PREFIX}/")


def test_only_the_listed_origins_may_frame_the_table(rami):
    def ancestors(service, path):
        return service.client.get(path).headers["Content-Security-Policy"].split("ancestors ")[1]

    framed = rami.another(RAMI_FRAME_ORIGINS="https://a.example, https://b.example:8443")

    assert ancestors(rami, "/") == "'self'"
    assert ancestors(framed, "/") == "'self' https://a.example https://b.example:8443"
    assert ancestors(framed, "/docs") == "'none'"


@pytest.mark.parametrize("path", ["/web/../settings.py", "/web/%2e%2e/settings.py", "/web/%00"])
def test_no_file_outside_the_web_table_is_served(rami, path):
    assert rami.client.get(path).error == (404, "not_found")
