"""From what a WSGI application answers to the bytes of a connection."""

import json
import time
from email.utils import formatdate
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIEnvironment


class Head:
    """An answer's status and headers. Give the application `start_response`."""

    def __init__(self) -> None:
        self._status, self._headers = "", list[tuple[str, str]]()

    def start_response(self, status: str, headers: list[tuple[str, str]], _: Any = None) -> Any:
        self._status, self._headers = status, headers

    def has_no_body(self, environ: WSGIEnvironment) -> bool:
        return environ["REQUEST_METHOD"] == "HEAD" or self._status.startswith(("204", "304"))

    def take(self, keep_alive: bool) -> bytes:
        """All but its last, empty line."""
        headers, self._headers = self._headers, []
        lines = "".join([f"{name}: {value}\r\n" for name, value in headers])
        if not lines.count("\n") == lines.count("\r") == len(headers):
            raise ValueError("A response header holds a line break")
        head = f"HTTP/1.1 {self._status}\r\n{lines}"
        if "\nDate: " not in head:
            head += f"Date: {_date(int(time.time()))}\r\n"
        return (head if keep_alive else f"{head}Connection: close\r\n").encode("latin-1")


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


def bad_request(detail: str) -> bytes:
    problem = {"type": "about:blank", "title": "Bad Request", "status": 400, "code": "bad_request"}
    body = json.dumps({**problem, "detail": detail}).encode()
    return (
        b"HTTP/1.1 400 Bad Request\r\nContent-Type: application/problem+json\r\n"
        b"Content-Length: %d\r\nConnection: close\r\n\r\n%b" % (len(body), body)
    )
