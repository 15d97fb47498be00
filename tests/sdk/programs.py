import re
import subprocess
from pathlib import Path

from tests.processes import environment, program

HERE = Path(__file__).parent
ROOT = HERE.parents[1]

[EXAMPLE] = re.findall(r"```js\n(.*?)```", (ROOT / "docs/clients.md").read_text("utf-8"), re.S)

TSC = ("node_modules/typescript/bin/tsc", "--strict", "--target", "es2022", "--module", "nodenext")
NPM_OPTIONS = ("--prefer-offline", "--no-audit", "--no-fund", "--no-update-notifier")


def run(name, *args, cwd, **settings):
    """What a program printed. It must end by itself, and well."""
    command, env = [program(name), *map(str, args)], environment(**settings)
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def example_for(url):
    """The guide's example, against a bot that does not pause."""
    quick = '["easy"], options: { bot_delay_ms: 0 }'
    return EXAMPLE.replace("http://127.0.0.1:8000", url).replace('["easy"]', quick)
