"""A portal's webhook endpoint, on loopback, that answers as a test tells it to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def type(self):
        return json.loads(self.body)["type"]

    @property
    def data(self):
        return json.loads(self.body)["data"]

    def verify(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver, length = self.server, int(self.headers.get("Content-Length", 0))
        with suppress(OSError):
            post = Post(self.path, dict(self.headers), self.rfile.read(length))
            if len(post.body) < length:
                return
            is_held = receiver.hangs_on and post.type == receiver.hangs_on
            answer = receiver.hang if is_held else receiver.answer
            receiver.posts.append(post)
            if callable(answer):
                answer(self.wfile)
                return
            if answer // 100 == 2:
                receiver.accepted.append(post)
            self.send_response(answer)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """Its port refuses connections until `start`."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.server_bind()
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        #: A status, or a function that writes the answer.
        self.answer = 204
        #: A type of webhook that gets no answer at all.
        self.hangs_on = None
        self.posts, self.accepted = [], []
        self.closing = threading.Event()
        self._started = False

    def start(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        self._started = True
        return self

    def __exit__(self, *_):
        self.closing.set()
        if self._started:
            self.shutdown()
        self.server_close()

    def hang(self, _):
        self.closing.wait()

    def types(self):
        return [post.type for post in self.accepted]

    def ended_games(self):
        return {post.data["game_id"] for post in self.accepted if post.type == "game.ended"}
