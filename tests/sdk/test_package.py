"""`rami-client`, as somebody gets it from `npm pack` or from the service."""

import json
import subprocess
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from tests.processes import Rami, environment, free_port, program
from tests.sdk.bad_network import BadNetwork
from tests.sdk.programs import ROOT, TSC, example_for, run

#: What Safari 15.0 lacks, but for `Array.at`, which the example itself uses.
AS_SAFARI_15 = """
    const lacking = [
        [Object, "hasOwn", "groupBy"], [AbortSignal, "timeout", "any"], [Promise, "withResolvers"],
        [AbortSignal.prototype, "reason", "throwIfAborted"], [Array, "fromAsync"],
        [Array.prototype, "at", "findLast", "toSorted"], [window, "structuredClone"],
        [ReadableStream.prototype, Symbol.asyncIterator], [URL, "canParse"], [Response, "json"],
    ];
    for (const [owner, ...names] of lacking) for (const name of names) delete owner[name];
"""


@pytest.fixture(scope="module")
def site(project):
    """The project's folder, as a school's site that is not on HTTPS."""
    files = partial(SimpleHTTPRequestHandler, directory=project)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://school.test:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def server(tmp_path_factory, site):
    with Rami(tmp_path_factory.mktemp("sdk"), port=free_port(), RAMI_CORS_ORIGINS=site) as rami:
        yield rami


def test_the_types_are_those_of_the_spec():
    run("make", "sdk-types", "ARGS=--check", cwd=ROOT)


def test_the_types_allow_what_works_and_refuse_what_does_not(project):
    run("node", *TSC, "--noEmit", "typed.ts", cwd=project)


def test_its_own_tests_pass_and_leave_nothing_running(project, live):
    report = run("node", "--test-reporter=tap", "sdk.test.js", cwd=project, RAMI=live.url)

    count = (project / "sdk.test.js").read_text("utf-8").count("\ntest(")
    assert f"# pass {count}\n" in report


def test_the_guides_example_plays_in_node_even_on_a_bad_network(project, live):
    with BadNetwork(live.url) as network:
        script = example_for(network.url) + "console.log(table.game.result.reason)"
        reason = run("node", "--input-type=module", "--eval", script, cwd=project)

    assert reason.strip() in ("points", "stalemate")
    assert network.lost


def test_the_guides_example_plays_in_a_page_on_another_origin_over_plain_http(server, site):
    sources = [f"{site}/node_modules/rami-client/index.js", f"{server.url}/web/sdk/index.js"]
    quiet = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    only_here = "--host-resolver-rules=MAP school.test 127.0.0.1"
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[*quiet, only_here])
        page = browser.new_page()
        page.add_init_script(AS_SAFARI_15)
        page.goto(site)
        assert page.evaluate("[crypto.subtle, crypto.randomUUID]") == [None, None]
        for source in sources:
            _, body = example_for(server.url).replace(".at(-1)", ".slice(-1)[0]").split("\n", 1)
            play = f"""async () => {{
                const {{ connect }} = await import("{source}");
                {body}
                return table.game.result.reason;
            }}"""
            assert page.evaluate(play) in ("points", "stalemate")


def test_it_plays_through_an_expired_token_a_lost_answer_a_429_and_a_killed_server(project, server):
    portal = server.portal()
    env = environment(RAMI=server.url, PORTAL_KEY=portal.token)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [program("node"), "through-outages.js"]
    with subprocess.Popen(command, cwd=project, env=env, **pipes) as player:
        try:
            assert player.stdout.readline() == "Kill it now\n"
            server.kill()
            player.stdin.close()
            server.start()
            assert player.wait(120) == 0
            told = json.loads(player.stdout.read())
        finally:
            player.kill()

    made = [
        {"version": event["version"] - 1, "type": event["type"]}
        | ({"card": event["data"]["card"]} if event["type"] == "discarded" else {})
        for event in portal.events(told["game"])
        if event["type"] in ("drew", "discarded") and event["data"]["seat"] == 0
    ]
    assert told["moves"] == made
    assert told["versions"] == sorted(set(told["versions"]))
    assert told["game"]["hash"] == portal.game(told["game"])["hash"]
    assert told["game"]["result"]["reason"] in ("points", "stalemate")
    assert (told["mishapsLeft"], told["renewals"]) == (0, 1)
    assert told["tries"] >= len(made) + 2
