import json

import pytest
from standardwebhooks import WebhookVerificationError

from service.times import to_timestamp
from tests.portals.games import cancelled_game, seat_two
from tests.processes import run_rami


def printed(done):
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def works(rami, key):
    return rami.client.with_token(key).get("/v1/games").status == 200


def test_create_prints_a_key_that_works_and_is_never_shown_or_stored_again(rami, command):
    made = printed(command("create", "Caméléon 🦎", "--json"))

    assert works(rami, made["key"])
    assert made["key"] not in repr(rami.snapshot())
    del made["key"], made["webhook_secret"]
    assert printed(command("list", "--json")) == [made]
    assert made["name"] == "Caméléon 🦎"


def test_without_json_each_field_has_a_line(rami, command):
    assert command("list").stdout == "No portals.\n"

    shown = dict(line.split() for line in command("create", "Acme").stdout.splitlines())

    assert works(rami, shown["key:"])
    assert (shown["name:"], shown["webhook_url:"], shown["revoked:"]) == ("Acme", "-", "no")


BAD_URLS = ["hook", "ftp://a/", "http://", "http://a:x/", "http://a:0/", "http://u:p@a/"]
BAD_URLS += ["http://a/b c", "http://a/\r\nX: y", "http://é/", "http://a..b/", "http://[/"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["create", "Acme"], "already a portal named Acme"),
        (["create", "public"], "built-in portal"),
        (["create", " "], "printable"),
        (["create", "a\nb"], "printable"),
        (["create", "a" * 81], "1 to 80"),
        (["update", "Acme"], "Give --webhook-url"),
        (["update", "Nobody", "--webhook-url", ""], "no portal named Nobody"),
        (["rotate", "Acme", "--overlap", "-1"], "--overlap"),
        (["resend", "Acme", "msg_1"], "not failed webhooks: msg_1"),
        *[([name, "Nobody"], "no portal") for name in ("rotate", "revoke", "failures", "resend")],
        *[(["update", "Acme", "--webhook-url", url], "http or https URL") for url in BAD_URLS],
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(rami, portal, command, args, cause):
    before = rami.snapshot()

    done = command(*args)

    assert done.exit_code != 0
    assert cause in done.stderr
    assert rami.snapshot() == before


def test_with_no_store_to_be_found_one_line_says_what_to_do(tmp_path):
    done = run_rami("portal", "list", "--data-dir", tmp_path)

    assert done.returncode == 1
    assert done.stderr.startswith("Error: Set RAMI_REDIS_URL")
    assert done.stderr.count("\n") == 1


def test_update_moves_the_webhooks_and_takes_an_id_for_a_name(portal, receiver, command, deliver):
    cancelled_game(portal)

    printed(command("update", portal.id, "--webhook-url", f"{receiver.url}/new?a=b", "--json"))
    deliver()

    assert [post.path for post in receiver.posts] == ["/hook/new?a=b"]


def test_the_old_key_works_until_the_overlap_ends(rami, portal, command):
    rotated = printed(command("rotate", "Acme", "--overlap", "60", "--json"))

    assert rotated["overlap_ends_at"] == to_timestamp(rami.clock.now() + 60_000)
    rami.clock.advance(59.999)
    assert works(rami, portal.token)
    assert works(rami, rotated["key"])
    rami.clock.advance(0.001)
    assert not works(rami, portal.token)
    assert works(rami, rotated["key"])
    assert printed(command("list", "--json"))[0]["overlap_ends_at"] is None


def test_a_second_rotation_can_shorten_an_overlap_but_never_lengthen_it(rami, portal, command):
    second = printed(command("rotate", "Acme", "--overlap", "60", "--json"))["key"]
    command("rotate", "Acme")

    rami.clock.advance(60)
    assert (works(rami, portal.token), works(rami, second)) == (False, True)
    command("rotate", "Acme", "--overlap", "0")
    assert not works(rami, second)


def test_webhooks_carry_both_signatures_until_the_overlap_ends(portal, receiver, command, deliver):
    old = portal.made["webhook_secret"]
    new = printed(command("rotate", "Acme", "--overlap", "60", "--json"))["webhook_secret"]

    cancelled_game(portal)
    deliver()
    cancelled_game(portal)
    deliver(after=60)

    during, after = receiver.posts
    assert during.verify(old) == during.verify(new)
    assert after.verify(new)
    with pytest.raises(WebhookVerificationError, match="No matching signature"):
        after.verify(old)


def test_a_rotation_leaves_players_at_their_tables(portal, command):
    player, _, game = seat_two(portal)

    command("rotate", "Acme", "--overlap", "0")

    assert player.move(game, "draw", pile="stock").ok


def test_revoke_stops_every_key_token_and_webhook(rami, portal, receiver, command, deliver):
    player, _, _ = seat_two(portal)
    newer = printed(command("rotate", "Acme", "--json"))["key"]

    assert printed(command("revoke", "Acme", "--json"))["revoked"]
    deliver()

    assert not any(works(rami, key) for key in (portal.token, newer, player.token))
    assert receiver.posts == []
    assert "revoked" in command("resend", "Acme").stderr


def test_a_reopened_portal_has_its_games_and_players_but_no_old_credential(rami, portal, command):
    player, _, game = seat_two(portal)
    bystanders = rami.guest(), rami.portal("Other").player()
    command("revoke", "Acme")

    reopened = portal.with_token(printed(command("rotate", "Acme", "--json"))["key"])

    assert not any(works(rami, old.token) for old in (portal, player))
    assert all(works(rami, bystander.token) for bystander in bystanders)
    assert reopened.player(external_id="user-1").game(game)["you"]["seat"] == 0
