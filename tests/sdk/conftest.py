import shutil

import pytest

from tests.sdk.programs import HERE, NPM_OPTIONS, ROOT, run


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """Somebody's own project, with the package installed from `npm pack`'s file."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(HERE / "project", folder, dirs_exist_ok=True)
    packed = run("npm", "pack", *NPM_OPTIONS, ROOT / "service/web/sdk", cwd=folder).strip()
    run("npm", "install", *NPM_OPTIONS, f"./{packed}", cwd=folder)
    return folder
