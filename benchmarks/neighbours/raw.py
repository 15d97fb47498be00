"""Requests that cost their sender almost nothing: the answer is counted, and not parsed."""

import asyncio
import json
from typing import Any


def request(line: str, token: str = "", body: object = None, key: str = "") -> bytes:
    data = b"" if body is None else json.dumps(body).encode()
    headers = [f"{line} HTTP/1.1", "Host: localhost", "Connection: close"]
    headers += [f"Authorization: Bearer {token}"] if token else []
    headers += [f"Idempotency-Key: {key}"] if key else []
    headers += ["Content-Type: application/json", f"Content-Length: {len(data)}", "", ""]
    return "\r\n".join(headers).encode() + data


async def send(port: int, data: bytes, patience: float) -> int:
    """On a new connection, read to its end. The first status, or 0 if the client gave up."""
    loop, transport = asyncio.get_running_loop(), None
    try:
        async with asyncio.timeout(patience):
            transport, sink = await loop.create_connection(_Sink, "127.0.0.1", port)
            transport.write(data)
            await sink.closed.wait()
            return sink.status
    except OSError:
        return 0
    finally:
        if transport:
            transport.abort()


class _Sink(asyncio.Protocol):
    def __init__(self) -> None:
        self.status, self.closed = 0, asyncio.Event()

    def data_received(self, data: bytes) -> None:
        self.status = self.status or int(data[9:12])

    def connection_lost(self, _: Any) -> None:
        self.closed.set()
