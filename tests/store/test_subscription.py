import socket
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.store.client.connection import connect, pipeline
from service.store.client.subscription import Subscription
from tests.processes import wait_for


@pytest.fixture
def backend():
    return "batching"


def test_messages_that_come_together_are_each_received_in_order(redis):
    subscription, batch = Subscription(redis, "news"), pipeline(redis)
    wait_for(lambda: subscription.receive(0.1) == "")
    for number in range(500):
        batch.publish("news", str(number))
    batch.execute()

    received = [wait_for(lambda: subscription.receive(0.1)) for _ in range(500)]

    assert received == list(map(str, range(500)))
    subscription.close()


def test_a_connection_that_is_reset_is_given_up_without_an_error():
    def answer_until_subscribed(listener):
        client, _ = listener.accept()
        while b"SUBSCRIBE" not in (asked := client.recv(1000)):
            client.sendall(b"+OK\r\n" * asked.count(b"*"))
        client.sendall(b"*3\r\n$9\r\nsubscribe\r\n$4\r\nnews\r\n:1\r\n")
        return client

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        answering = pool.submit(answer_until_subscribed, listener)
        redis = connect(f"redis://127.0.0.1:{listener.getsockname()[1]}")
        subscription = Subscription(redis, "news")
        wait_for(lambda: subscription.receive(0.1) == "")
        with answering.result() as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    assert subscription.receive(0.1) is None
