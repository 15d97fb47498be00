"""Actions are primary data, kept for 400 days, and with an archive they leave Redis."""

from service.store import keys
from tests.archive.school import (
    ALSO_WITHOUT_AN_ARCHIVE,
    DAY,
    ON_SQLITE,
    archive_down,
    crash_at,
    do_chores,
    rows,
)


def sign_out(school, player):
    assert school.portal.request("DELETE", f"/v1/players/{player.id}/tokens").status == 204


def signed_out(school):
    return [each["player_id"] for each in school.portal.get("/v1/actions").ok["items"]]


@ALSO_WITHOUT_AN_ARCHIVE
def test_an_action_is_kept_for_400_days_and_then_nowhere(rami, school, kind):
    sign_out(school, school.lea)
    do_chores(rami, after=400 * DAY - 1)
    sign_out(school, school.tom)
    assert signed_out(school) == [school.lea.id, school.tom.id]
    assert rami.redis.zcard(keys.ACTIONS) == (0 if kind else 2)

    rami.clock.advance(2)
    assert signed_out(school) == [school.tom.id]
    do_chores(rami, after=0)

    assert (rows(rami, "actions"), rami.redis.zcard(keys.ACTIONS)) == (1, 0 if kind else 1)


@ON_SQLITE
def test_an_action_outlives_an_outage_of_the_archive_and_a_crash_in_its_move(rami, school):
    with archive_down(rami):
        sign_out(school, school.lea)
        assert school.portal.get("/v1/actions").status == 503
    with crash_at(rami.store.actions, "remove_before"):
        do_chores(rami)

    assert signed_out(school) == [school.lea.id]
