"""Long polls, and ETags."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.processes import wait_for
from tests.push.playing import versions


@pytest.fixture
def start_poll(rami):
    with ThreadPoolExecutor() as pool:

        def start(player, game):
            path = f"/v1/games/{game['id']}/events?after={game['version']}&wait=30"
            poll = pool.submit(player.get, path)
            wait_for(rami.store.notices.watching)
            return poll

        yield start


def get_unless(player, game, etag):
    return player.get(f"/v1/games/{game['id']}", headers={"If-None-Match": etag})


def etag_of(player, game):
    return player.get(f"/v1/games/{game['id']}").headers["ETag"]


def test_a_long_poll_answers_with_a_move_made_on_another_process(rami, start_poll):
    lea, tom, game = rami.duel()
    poll = start_poll(tom, game)
    assert lea.via(rami.another().client).move(game, "draw", pile="stock").ok
    [drew] = poll.result(20).ok["items"]
    assert (drew["version"], drew["data"]["card"]) == (5, None)
    assert rami.store.notices.watching() == 0


def test_a_long_poll_shows_the_hand_that_was_dealt_while_it_waited(rami, start_poll):
    lea = rami.guest()
    game = lea.create()
    poll = start_poll(lea, game)
    rami.guest().accept(game)
    dealt = poll.result(20).ok["items"][-1]
    assert dealt["data"]["hands"] == [lea.game(game)["you"]["hand"], None]


def test_a_long_poll_is_empty_when_its_time_is_up(rami):
    lea, _, game = rami.duel()
    answer = lea.get(f"/v1/games/{game['id']}/events?after=4&wait=1")
    assert answer.ok == {"items": [], "next_cursor": None}
    assert rami.store.notices.watching() == 0


def test_a_long_poll_does_not_wait_for_what_is_there_or_will_never_come(rami, monkeypatch):
    lea, _, game = rami.duel()
    monkeypatch.setattr(rami.store.notices, "watch", pytest.fail)
    assert versions(lea.events(game, "?after=2&wait=30")) == [3, 4]
    ended = lea.move(game, "resign").ok
    assert lea.events(game, f"?after={ended['version']}&wait=30") == []


def test_waiting_beyond_the_end_of_the_log_is_a_conflict(rami):
    lea, _, game = rami.duel()
    answer = lea.get(f"/v1/games/{game['id']}/events?after=5&wait=30")
    assert answer.error == (409, "version_conflict")
    assert rami.store.notices.watching() == 0


def test_a_long_poll_is_refused_as_soon_as_its_token_is_revoked(rami, start_poll):
    lea, _, game = rami.duel()
    poll = start_poll(lea, game)
    lea.request("DELETE", "/v1/players/me/tokens")
    assert poll.result(20).error == (401, "unauthenticated")


def test_an_unchanged_game_is_a_304_on_any_process(rami):
    lea, _, game = rami.duel()
    etag = etag_of(lea, game)
    # A proxy that compresses makes the tag weak.
    for sent in (etag, f"W/{etag}", f'"other", {etag}'):
        answer = get_unless(lea.via(rami.another().client), game, sent)
        assert (answer.status, answer.text, answer.headers["ETag"]) == (304, "", etag)
        assert answer.headers["Cache-Control"] == "private, no-cache"
        assert "Server-Time" in answer.headers


def test_an_etag_is_for_one_viewer(rami):
    lea, tom, game = rami.duel()
    assert get_unless(tom, game, etag_of(lea, game)).status == 200
    assert get_unless(rami.guest(), game, etag_of(lea, game)).status == 404


def test_an_etag_changes_with_a_move_a_name_or_a_rematch(rami):
    lea, tom, game = rami.duel()
    for change in (
        lambda: lea.move(game, "resign"),
        lambda: lea.request("PATCH", "/v1/players/me", {"name": "Léa B."}),
        lambda: lea.move(game, "rematch"),
    ):
        etag = etag_of(tom, game)
        assert change().ok
        assert get_unless(tom, game, etag).status == 200
