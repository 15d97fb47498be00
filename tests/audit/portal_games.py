"""A portal's ended games and its ledger, through the API."""

import json

from service.store import keys


def ended_game(rami, portal):
    """A second later, a child resigns against a bot."""
    rami.clock.advance(1)
    child = portal.player(external_id="lea")
    game = portal.create(player_ids=[child.id], bots=["easy"])
    assert child.move(game, "resign").ok["status"] == "ended"
    return game["id"]


def bundle_text(portal, query=""):
    answer = portal.get(f"/v1/ledger/bundle{query}")
    assert answer.status == 200, answer.text
    return answer.text


def bundle(portal, query=""):
    return [json.loads(line) for line in bundle_text(portal, query).splitlines()]


def entered(portal, query=""):
    return [(line["type"], line["game_id"]) for line in bundle(portal, query)[1:-1]]


def drop_log(rami, game_id):
    rami.redis.delete(keys.log(game_id))


def drop_the_feed(rami):
    rami.redis.delete(keys.FEED)
