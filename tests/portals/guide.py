"""The code in docs/portals.md, ready to run on a test's own ports."""

import os
import re
import socket
from contextlib import suppress
from pathlib import Path

from tests.processes import BIN, Process

TEXT = (Path(__file__).parents[2] / "docs" / "portals.md").read_text()


def block(containing, ports=None):
    """The one code block that holds these words."""
    blocks = re.findall(r"^```\w+\n(.*?)^```", TEXT, re.DOTALL | re.MULTILINE)
    (found,) = (code for code in blocks if containing in code)
    return re.sub(r"\b[58]000\b", lambda port: str((ports or {})[int(port[0])]), found)


class Terminal(Process):
    """A shell line in a folder. With a port, it is ready once that port is open."""

    def __init__(self, line, folder, port=None, **settings):
        self.port = port
        command = ["sh", "-c", f'cd "$0" && exec env {line}', folder]
        path = os.pathsep.join([str(BIN), os.environ["PATH"]])
        super().__init__(command, folder / f"terminal-{id(self)}.log", PATH=path, **settings)

    def is_ready(self):
        with suppress(OSError):
            if self.port:
                socket.create_connection(("127.0.0.1", self.port)).close()
            return True
