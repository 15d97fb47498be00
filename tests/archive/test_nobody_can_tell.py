import yaml

from service.api.spec import spec_text
from service.application.operations.rebuild import rebuild
from tests.archive.school import (
    ALSO_WITHOUT_AN_ARCHIVE,
    HOUR,
    ON_SQLITE,
    do_chores,
    in_redis,
    let_a_day_expire,
    mentions_in_redis,
)

BODIES = {"draw": {"pile": "stock"}, "discard": {"card": "7"}, "rami": {"card": "7"}}


def game_routes():
    """Every route that names a game, but for those that delete it or give a random answer."""
    paths = yaml.load(spec_text(), yaml.CSafeLoader)["paths"]
    return [
        (method.upper(), path)
        for path, operations in paths.items()
        for method in ("get", "post")
        if method in operations
        and "{game_id}" in path
        and not path.endswith(("tickets", "presence"))
    ]


def pages(client, path):
    found, cursor = [], ""
    while (page := client.get(f"{path}{cursor}").ok)["items"]:
        found.append(page)
        if page["next_cursor"] is None:
            break
        cursor = f"&cursor={page['next_cursor']}"
    return found


def ids_in(found, name="id"):
    return [item[name] for page in found for item in page["items"]]


def test_every_route_answers_the_same_before_and_after_archiving(rami, school):
    portal, lea, tom = school.portal, school.lea, school.tom
    stranger, routes = portal.player("Zoé"), game_routes()
    won = school.scripted_win(reference="homework 1")
    public = school.resigned(2, options={"visibility": "public"})
    rematches = [portal.move(game, "rematch").ok for game in (won, public)]
    games = [won, public, *(tom.move(game, "resign", key="bye").ok for game in rematches)]
    invited = lea.create(3)
    games.append(portal.move(invited, "cancel").ok)
    school.deal()

    def answers():
        asked = [(tom, "POST", f"/v1/invites/{invited['invite_code']}/join", {}, None)]
        asked += [(tom, "POST", f"/v1/games/{g['id']}/resign", {}, "bye") for g in rematches]
        for client in (portal, lea, stranger):
            for game in (won, public, invited):
                for method, route in routes:
                    path, name = route.format(game_id=game["id"]), route.rpartition("/")[2]
                    body = BODIES.get(name, {}) if method == "POST" else None
                    asked.append((client, method, path, body, None))
            here = f"/v1/games/{public['id']}"
            paths = [f"{here}?at=5", f"{here}?as_seat=1", f"{here}/events?after=3&limit=2"]
            paths += [f"{here}/stream?after=4", f"/v1/players/{lea.id}/stats", "/v1/results"]
            queries = ["", "status=ended", "level=2", f"player_id={tom.id}", "reference=homework 1"]
            paths += [f"/v1/games?{query}" for query in queries]
            asked += [(client, "GET", path, None, None) for path in paths]
        answered = {
            (client.id, method, path, key): client.request(method, path, body, key=key)
            for client, method, path, body, key in asked
        }
        return {name: (a.status, a.headers.get("ETag"), a.text) for name, a in answered.items()}

    before = answers()
    do_chores(rami)

    assert not any(in_redis(rami, game) for game in games)
    statuses = {
        status for (_, _, path, _), (status, _, _) in before.items() if "review" not in path
    }
    assert statuses == {200, 403, 404, 409}  # A portal's review, without `as_seat`, is a 422.
    assert answers() == before


def test_cursors_stay_good_while_games_move_between_pages(rami, school):
    games = []
    for _ in range(5):
        games.append(school.scripted_win()["id"])
        rami.clock.advance(60)
    rami.clock.advance(HOUR - 330)
    listed, results, list_cursor, results_cursor = [], [], "", ""

    for _ in range(5):
        page = school.lea.get(f"/v1/games?limit=1{list_cursor}").ok
        listed, list_cursor = [*listed, page], f"&cursor={page['next_cursor']}"
        page = school.portal.get(f"/v1/results?limit=1{results_cursor}").ok
        results, results_cursor = [*results, page], f"&cursor={page['next_cursor']}"
        do_chores(rami, after=61)

    assert not list(rami.store.logs.ids())
    assert ids_in(listed) == games[::-1] == ids_in(pages(school.lea, "/v1/games?limit=2"))
    assert ids_in(results, "game_id") == games
    assert ids_in(pages(school.portal, "/v1/results?limit=2"), "game_id") == games


def test_a_result_filed_late_still_follows_a_cursor_whose_game_has_left_redis(rami, school):
    late = school.deal()
    school.scripted_win()
    cursor = school.portal.get("/v1/results").ok["next_cursor"]
    do_chores(rami)
    rami.clock.advance(-HOUR - 60)

    school.tom.move(late, "resign")

    items = school.portal.get(f"/v1/results?cursor={cursor}").ok["items"]
    assert [item["game_id"] for item in items] == [late["id"]]


def test_an_archived_game_can_be_given_a_rematch_with_a_key_and_only_one(rami, school):
    game = school.scripted_win()
    do_chores(rami)

    rematch = school.lea.move(game, "rematch", key="again").ok
    assert school.lea.move(game, "rematch", key="again").ok == rematch
    assert school.lea.move(game, "resign", key="again").error == (422, "idempotency_key_reused")
    ended = school.resigned_rematch(game)
    do_chores(rami)
    let_a_day_expire(rami)

    assert school.lea.move(game, "rematch").ok["hash"] == ended["hash"]
    assert school.lea.game(game)["rematch_id"] == rematch["id"]
    assert not list(rami.store.logs.ids())


@ON_SQLITE
def test_a_retried_creation_finds_its_game_in_the_archive(rami, school):
    body = {"level": 1, "bots": ["easy"]}
    made = school.lea.post("/v1/games", body, key="new").ok
    school.lea.move(made, "resign")
    do_chores(rami)

    assert school.lea.post("/v1/games", body, key="new").ok == made
    assert not list(rami.store.logs.ids())


@ON_SQLITE
def test_a_process_that_last_saw_the_game_live_sees_it_ended(rami, school):
    game, other = school.deal(), rami.another(RAMI_ARCHIVE_URL=rami.settings.archive_url)
    lea = school.lea.via(other.client)
    lea.game(game)
    school.tom.move(game, "resign")
    do_chores(rami)

    assert lea.move(game, "resign").error == (409, "game_over")
    assert lea.game(game) == school.lea.game(game)


@ON_SQLITE
def test_a_log_of_several_pages_is_whole_when_it_moves_between_two_of_them(rami, school):
    options = {"bot_delay_ms": 0, "points_to_win": 9}
    game = school.portal.create(3, bots=["easy", "easy"], options=options)
    rami.work(after=1)
    tables = rami.services.tables
    table, entries = tables.load_whole(game["id"])
    reading = tables.pages(table)
    first = next(reading)
    do_chores(rami)

    assert len(first) < len(entries)
    assert not in_redis(rami, game)
    assert first + [entry for page in reading for entry in page] == entries


def test_redis_keeps_no_mention_of_an_archived_game_once_a_day_has_passed(rami, school):
    game = school.resigned(reference="homework", options={"visibility": "public"})
    assert school.lea.move(game, "rematch", key="k").ok
    rematch = school.resigned_rematch(game)
    assert len(mentions_in_redis(rami, game)) > 4
    do_chores(rami)
    do_chores(rami)
    assert not any(outcome.fault for outcome in rebuild(rami.services))
    rami.services.tables.publish(game["id"], game["version"])
    let_a_day_expire(rami)

    assert mentions_in_redis(rami, game) == mentions_in_redis(rami, rematch) == []


@ALSO_WITHOUT_AN_ARCHIVE
def test_live_and_recent_games_stay_in_redis(rami, school):
    live, recent = school.deal(), school.scripted_win()

    do_chores(rami, after=HOUR - 1)

    assert in_redis(rami, live)
    assert in_redis(rami, recent)
