"""A stand-in for Redis that keeps nothing: `python -m service.cli.fake_redis PORT`."""

import sys

from fakeredis import TcpFakeServer

if __name__ == "__main__":
    TcpFakeServer(("127.0.0.1", int(sys.argv[1]))).serve_forever()
