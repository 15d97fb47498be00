import os
import re
import subprocess
from pathlib import Path

from tests.processes import BIN, environment, program

ROOT = Path(__file__).parents[1]
ARCHITECTURE = (ROOT / "docs/architecture.md").read_text()


def test_the_curl_example_plays_a_game_and_audits_it(live, tmp_path):
    for needed in ("curl", "jq"):
        program(needed)
    script = ROOT / "scripts/play-with-curl.sh"
    env = environment(RAMI=live.url, PATH=f"{BIN}:{os.environ['PATH']}")

    done = subprocess.run(
        [script], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300
    )

    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r'{"result":{"winner":\w+,"reason":"(points|stalemate)"}', done.stdout)


def test_every_link_between_the_docs_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    for page in pages:
        for target, anchor in re.findall(
            r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()
        ):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name} links to {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.M)
                anchors = [
                    re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings
                ]
                assert anchor in anchors, f"{page.name} links to {target}#{anchor}"


def test_the_api_guides_tables_can_be_made(rami):
    blocks = re.findall(r"```json\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)
    plans = [block for block in blocks if '"level"' in block]

    assert {rami.guest().post("/v1/games", plan.encode()).status for plan in plans} == {201}


def test_the_architecture_pages_examples_run_one_after_another():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", ARCHITECTURE, re.S):
        exec(example, names)

    assert names["game"].turn.phase == "discard"


def test_every_file_that_the_architecture_page_names_exists():
    named = re.findall(r"`([\w/]+(?:\.py|\.lua|/))`", ARCHITECTURE)

    assert named
    assert [
        n for n in named if not any((top / n).exists() for top in (ROOT, ROOT / "service"))
    ] == []
