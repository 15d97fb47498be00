"""The page's pure modules, run under `node`."""

import json
import subprocess
from pathlib import Path

from tests.processes import program

WEB = (Path(__file__).parents[2] / "service/web").as_uri()


def in_node(script, given=None):
    """What `script` returns. It has `given`, and `load(path)` for a module of the page."""
    module = f"""
        import {{ readFileSync }} from "node:fs";
        const load = (path) => import(`{WEB}/${{path}}`);
        const given = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify(await (async () => {{ {script} }})()));
    """
    command = [program("node"), "--experimental-detect-module", "--input-type=module", "-e", module]
    done = subprocess.run(command, input=json.dumps(given), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
