import pytest
from sqlalchemy import delete, insert, update

from service.application.lists.ended import ended_games
from service.application.operations.rebuild import rebuild, reset
from service.application.statistics.projection import tallies, totals
from tests.archive.school import (
    ALSO_WITHOUT_AN_ARCHIVE,
    HOUR,
    School,
    archive_down,
    as_if_stored_by_1_0,
    crash_at,
    do_chores,
    rows,
)

NO_ARCHIVE = pytest.mark.parametrize("kind", [None])
NOTHING = {"games": 0, "wins": 0, "rounds": 0, "rounds_won": 0, "by_level": []}


def play_out(rami, player, game):
    while (game := player.game(game))["status"] != "ended":
        player.play_turn(game)
        rami.work(after=1)
    return game


@ALSO_WITHOUT_AN_ARCHIVE
def test_they_add_up_by_level_and_opponent_wherever_the_games_are(rami, school):
    lea, options = school.lea, {"bot_delay_ms": 0, "points_to_win": 4}
    played = play_out(rami, lea, lea.create(bots=["easy"], options=options))
    school.resigned(2)
    do_chores(rami)
    school.resigned(2)

    won, rounds_won = int(played["result"]["winner"] == 0), played["seats"][0]["points"]
    rounds = {"rounds": played["round"], "rounds_won": rounds_won}
    assert lea.get("/v1/players/me/stats").ok == {
        "games": 3,
        "wins": 2 + won,
        **rounds,
        "by_level": [
            {"level": 1, "against": "easy", "games": 1, "wins": won, **rounds},
            {"level": 2, "against": "people", "games": 2, "wins": 2, "rounds": 0, "rounds_won": 0},
        ],
    }
    assert (school.stats(school.tom)["games"], school.stats(school.tom)["wins"]) == (2, 0)


@NO_ARCHIVE
def test_a_table_of_bots_counts_against_the_strongest(rami, school):
    options = {"bot_delay_ms": 0, "points_to_win": 3}
    play_out(rami, school.lea, school.lea.create(2, bots=["normal", "easy"], options=options))

    assert [row["against"] for row in school.stats(school.lea)["by_level"]] == ["normal"]


@NO_ARCHIVE
def test_scripted_games_and_those_that_were_never_dealt_do_not_count(rami, school):
    school.scripted_win()
    school.portal.move(school.lea.create(), "cancel")

    assert school.stats(school.lea) == school.stats(school.tom) == NOTHING


@NO_ARCHIVE
def test_a_game_that_ends_before_anybody_draws_counts_as_in_the_results(rami, school):
    school.tom.move(school.deal(options={"declare": "manual"}), "resign")

    [result] = school.portal.get("/v1/results").ok["items"]
    winner, loser = school.stats(school.lea), school.stats(school.tom)
    assert result["result"]["winner"] == 0
    assert (winner["games"], winner["wins"], loser["games"], loser["wins"]) == (1, 1, 1, 0)


@NO_ARCHIVE
def test_only_the_player_and_their_portal_see_them(rami, school):
    for outsider in (school.tom, rami.guest(), School(rami, "Another").portal):
        assert outsider.get(f"/v1/players/{school.lea.id}/stats").error == (404, "not_found")


@NO_ARCHIVE
def test_a_game_counts_once_after_a_crash_and_however_often_it_is_applied(rami, school):
    game = school.deal()
    leader, _ = school.in_turn(game)
    leader.move(game, "draw", pile="stock")
    with crash_at(rami.store.feed, "note"):
        school.tom.move(game, "resign")

    rami.drain_outbox()
    rami.services.tables.publish(game["id"], 0)
    list(rebuild(rami.services))

    assert school.stats(leader)["games"] == 1


@ALSO_WITHOUT_AN_ARCHIVE
def test_a_reset_mends_wrong_statistics_and_lists(rami, school):
    lea, tom = school.lea, school.tom
    archived = school.resigned()
    do_chores(rami)
    school.resigned(2)

    def answers():
        return school.stats(lea), school.stats(tom), lea.get("/v1/games?limit=2").ok

    before, listed = answers(), rows(rami, "lists_ended")
    stray = {"level": 1, "against": "hard", "games": 1, "wins": 1, "rounds": 1, "rounds_won": 1}
    with rami.services.read_side.database.writing() as connection:
        connection.execute(update(totals).values(wins=40))
        connection.execute(delete(tallies).where(tallies.c.player_id == tom.id))
        connection.execute(insert(tallies).values(player_id=lea.id, game_id="00", **stray))
        connection.execute(update(ended_games).values(position="ff" * 6 + archived["id"]))
    assert answers() != before

    reset(rami.services, "stats")
    reset(rami.services, "lists")
    assert [outcome.fault for outcome in rebuild(rami.services)] == [None, None]

    assert (answers(), rows(rami, "lists_ended")) == (before, listed)


def test_erasure_removes_them_even_with_the_archive_down_and_nothing_brings_them_back(rami, school):
    school.resigned()
    do_chores(rami)
    school.resigned()

    with archive_down(rami):
        assert school.portal.request("DELETE", f"/v1/players/{school.lea.id}").status == 204
    do_chores(rami, after=HOUR)
    assert (rows(rami, "stats_totals"), rows(rami, "stats_tallies")) == (1, 2)
    reset(rami.services, "stats")
    list(rebuild(rami.services))
    do_chores(rami)

    assert (rows(rami, "stats_totals"), rows(rami, "stats_tallies")) == (1, 2)
    assert school.stats(school.tom)["games"] == 2


@ALSO_WITHOUT_AN_ARCHIVE
def test_games_that_ended_under_1_0_count_once_workers_have_indexed_them(rami, school):
    school.resigned()
    upgraded = as_if_stored_by_1_0(rami)
    assert school.lea.get("/v1/players/me/stats").error == (503, "unavailable")

    do_chores(upgraded)

    assert school.stats(school.lea)["wins"] == 1
