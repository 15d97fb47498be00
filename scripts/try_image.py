"""Build the image with buildah, and play a game against it. Needs Linux, and no Docker engine.

The API and a worker run as the image's own user, against a Redis on this machine.
"""

import os
import re
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from tests.clients import Client, play_to_the_end
from tests.processes import DURABLE, Process, RedisServer, free_port, wait_for

CHECKOUT = Path(__file__).parent.parent
#: The release of Debian whose own Python is the Dockerfile's.
DEBIAN = "trixie"
_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


@click.command(help=__doc__)
@click.option(
    "--debian",
    is_flag=True,
    help="Make a stand-in for the base image with mmdebstrap, where no registry is in reach.",
)
def main(debian: bool) -> None:
    os.environ["BUILDAH_ISOLATION"] = "chroot"  # It then needs no container runtime either.
    with tempfile.TemporaryDirectory() as folder:
        buildah = ["buildah", "--storage-driver=vfs", f"--root={folder}/images"]
        buildah.append(f"--runroot={folder}/run")
        if debian:
            _make_a_base(buildah, Path(folder, "base.tar"))
        pull = "--pull-never" if debian else "--pull"
        subprocess.run([*buildah, "bud", pull, "--tag=rami", CHECKOUT], check=True)
        try:
            _try(buildah, Path(folder))
        finally:
            _output(*buildah, "rm", "--all")
            _output(*buildah, "rmi", "--all")


def _make_a_base(buildah: list[str], files: Path) -> None:
    making = ["mmdebstrap", "--variant=apt", "--include=python3-venv,python-is-python3,passwd"]
    # So that pip trusts whatever this machine does, such as a package cache.
    making.append(f"--customize-hook=upload {_CERTIFICATES} {_CERTIFICATES}")
    subprocess.run([*making, DEBIAN, files], check=True)
    base = _output(*buildah, "from", "scratch")
    _output(*buildah, "add", base, files, "/")
    _output(*buildah, "config", "--env=PATH=/usr/sbin:/usr/bin", base)
    [name] = set(re.findall(r"^FROM (\S+)", (CHECKOUT / "Dockerfile").read_text(), re.MULTILINE))
    _output(*buildah, "commit", "--rm", base, f"docker.io/library/{name}")


def _try(buildah: list[str], folder: Path) -> None:
    with RedisServer(folder, *DURABLE) as redis, ExitStack() as running:
        run = [*buildah, "run", f"--env=RAMI_REDIS_URL={redis.url}"]
        run.append("--env=RAMI_ARCHIVE_URL=sqlite:////archive/archive.sqlite3")
        run += [_output(*buildah, "from", "--pull-never", "rami"), "--"]
        user = _output(*run, "id", "--user", "--name")
        assert user == "rami", f"The image runs as {user}"

        port = free_port()
        api = running.enter_context(Process([*run, "rami", "api", "--port", port], folder / "api"))
        wait_for(lambda: "is at" in api.log, 60, api.log_file)
        running.enter_context(Process([*run, "rami-worker"], folder / "worker"))
        site = Client.over_http(f"http://127.0.0.1:{port}")
        wait_for(lambda: site.get("/readyz").json.get("workers"), 60, "the worker")
        assert site.get("/").status == site.get("/web/app.js").status == 200

        child = site.player()
        game = play_to_the_end(child.create(bots=["normal"]), child)
        assert child.get("/v1/players/me/stats").ok["games"] == 1
        click.echo(f"The image played a game of {game['version']} events, as the user {user}.")


def _output(*command: object) -> str:
    return subprocess.check_output([*map(str, command)], text=True).strip()


if __name__ == "__main__":
    main()
