"""Behind nginx as it comes: buffering on, and HTTP/1.0 to the API."""

import socket
import time
from contextlib import suppress

import pytest

from tests.clients import Client
from tests.processes import Process, free_port, program
from tests.push.playing import step, versions

CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        location / {{ proxy_pass {api}; }}
    }}
}}
"""


class Nginx(Process):
    def __init__(self, folder, api):
        self.port = free_port()
        self.client = Client.over_http(f"http://127.0.0.1:{self.port}")
        (folder / "nginx.conf").write_text(CONFIG.format(port=self.port, api=api.url))
        command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        super().__init__(command, folder / "nginx.log")

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True


@pytest.fixture
def nginx(pair, tmp_path):
    with Nginx(tmp_path, pair[0]) as proxy:
        yield proxy


def test_an_event_comes_through_nginx_within_a_second(pair, nginx):
    *players, game = pair[0].duel()
    lea, tom = (player.via(nginx.client) for player in players)
    with tom.stream(game, "?after=4") as stream:
        for version in (5, 6, 7):
            game, moved_at = step(game, lea, tom), time.monotonic()
            assert versions(stream.events_up_to(version)) == [version]
            assert time.monotonic() - moved_at < 1
        assert lea.move(game, "resign").ok
        assert [event["type"] for _, _, event in stream] == ["forfeited", "ended"]
    assert tom.stream(game, headers={"Last-Event-ID": "9"}).status == 204
