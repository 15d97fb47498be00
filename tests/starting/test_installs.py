"""Rami installed outside the checkout. Nothing is downloaded: see `new_environment`."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urljoin

import pytest
import requests
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.processes import Rami, program
from tests.starting.machine import play_a_bot

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=240, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def needed_by(requirements, extras=()):
    """The installed distributions that these requirements bring in."""
    for requirement in map(Requirement, requirements):
        marker = requirement.marker
        if not marker or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield (found := distribution(requirement.name))
            yield from needed_by(found.requires or (), requirement.extras)


def new_environment(folder):
    """A virtual environment with links to the dependencies that Rami declares, and no others."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    for found in needed_by(PROJECT["dependencies"]):
        for name in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (packages / name).exists():
                (packages / name).symlink_to(found.locate_file(name))
    return folder / "bin"


@pytest.fixture
def source(tmp_path):
    """What the Dockerfile copies, which must be all that a build needs."""
    folder = tmp_path / "source"
    folder.mkdir()
    for line in re.findall(r"^COPY ([^-].*) \S+$", (ROOT / "Dockerfile").read_text(), re.M):
        for name in line.split():
            assert f"!{name}" in (ROOT / ".dockerignore").read_text().splitlines()
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    shutil.copy(ROOT / ".gitignore", folder)
    return folder


def as_folder(source):
    return str(source)


def as_git_url(source):
    git = [program("git"), "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for args in (["init"], ["add", "."], ["commit", "--no-verify", "--no-gpg-sign", "-m", "Rami"]):
        run(*git, *args, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("origin", [as_folder, as_git_url])
def test_an_installed_rami_serves_the_table_the_reference_and_a_game(
    source, tmp_path, monkeypatch, origin
):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, origin(source))
    shutil.rmtree(source)
    scripts = new_environment(tmp_path / "venv")
    run(*PIP, "--python", scripts / "python", "install", *OFFLINE, *tmp_path.glob("rami-*.whl"))
    # Somebody else's packages, in the working directory.
    for name in ("service", "workers"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "__init__.py").write_text("raise SystemExit('Not Rami')")
    monkeypatch.chdir(tmp_path)
    rami = Rami(tmp_path, PYTHONPATH="")
    rami.command[0] = str(scripts / "rami")

    with rami:
        for page in (f"{rami.url}/", f"{rami.url}/docs"):
            answer = requests.get(page, timeout=30)
            links = re.findall(r'(?:src|href)="([^"#:]+)"', answer.text)
            assert any(".js" in link for link in links)
            for link in links:
                assert requests.get(urljoin(answer.url, link), timeout=30).status_code == 200, link
        play_a_bot(rami.client)

    [installed] = tmp_path.glob("venv/lib/*/site-packages/service")
    assert data_files(installed) == data_files(ROOT / "service")
    assert "replay" in run(scripts / "rami", "--help")
    assert "RAMI_REDIS_URL" in run(scripts / "rami-worker", "--help")


def data_files(package):
    files = (file for file in package.rglob("[!.]*.*") if file.suffix not in (".py", ".pyc"))
    return {file.relative_to(package) for file in files}


def test_every_dependency_is_pinned_at_a_version_that_the_project_allows():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [line.split("==") for line in lines if not line.startswith("#")]
    versions = {canonicalize_name(name): version for name, version in pins}
    declared = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]

    assert {canonicalize_name(found.name) for found in needed_by(declared)} <= set(versions)
    for requirement in map(Requirement, declared):
        assert versions[canonicalize_name(requirement.name)] in requirement.specifier
