import pytest
from playwright.sync_api import expect

from tests.web.deals import QUICK_WIN, QUICK_WIN_OF_THREE
from tests.web.visitor import ApiGuest


@pytest.mark.parametrize("difficulty", ["Easy", "Normal", "Hard"])
def test_each_difficulty_can_be_chosen_and_takes_its_turn(visitor, difficulty):
    player = visitor().open()
    player.choose("Against robots", difficulty)
    player.play_robots(QUICK_WIN).draw("Stock")
    player.tap("15")

    player.sees(f"{difficulty} robot")
    expect(player.page.get_by_role("log").get_by_text("discards")).to_have_count(2)
    robot = player.api("GET", f"games/{player.game_id}")["seats"][1]
    assert robot["difficulty"] == difficulty.lower()


def test_options_reach_the_game_and_a_lower_level_caps_the_players(visitor):
    player = visitor().open()
    player.choose("Level", "Level 2")
    player.page.get_by_text("More options").click()
    player.choose("Players", "4")
    player.choose("Points to win", "2")
    player.choose("Time for a turn", "30 s")
    player.choose("Who spots a Rami?", "I do!")
    player.choose("Level", "Level 3")
    player.tap("Play")

    game = player.api("GET", f"games/{player.game_id}")
    assert (game["level"], len(game["seats"])) == (3, 3)
    chosen = {"points_to_win": 2, "turn_seconds": 30, "declare": "manual"}
    assert chosen.items() <= game["options"].items()


def test_a_friend_types_the_code_and_robots_fill_the_rest(visitor):
    host, friend = visitor().open(), visitor().rename("Noé")
    code = host.invite(players=3).rsplit("/", 1)[1]

    friend.page.get_by_label("Got a code?").fill("   ")
    friend.tap("Join")
    friend.sees("Type the letters of your code.")
    friend.page.get_by_label("Got a code?").fill("AAAAAA")
    friend.tap("Join")
    friend.sees("No table has this code.")
    friend.page.get_by_label("Got a code?").fill(code.lower())
    friend.tap("Join")
    host.sees("Noé")
    host.tap("Start with robots")

    host.sees("Your turn!")
    friend.sees("Easy robot")


def test_a_table_closes_when_its_creator_leaves(visitor):
    host, friend = visitor().open(), visitor()
    link = host.invite(players=3)
    friend.page.goto(link)
    friend.sees("Waiting for players")
    host.tap("Leave the table")

    friend.sees("This table has closed.")
    expect(host.button("Play")).to_be_visible()
    host.page.goto(link)
    host.sees("This table has closed.")


def test_a_friend_who_comes_by_link_is_asked_their_name_once(visitor, noe):
    first, second = (noe.api("POST", "games", level=1, players=3) for _ in range(2))
    friend = visitor(is_newcomer=True)
    friend.page.goto(f"{friend.url}/#/join/{'%20'.join(first['invite_code'])}")
    friend.page.get_by_role("textbox").fill("Maïa")
    friend.page.keyboard.press("Enter")

    friend.sees("Waiting for players")
    assert noe.api("GET", f"games/{first['id']}")["seats"][1]["name"] == "Maïa"
    friend.go(f"/join/{second['invite_code']}").page.wait_for_url(f"**/{second['id']}")


def test_quick_play_calls_in_the_robots_that_the_child_chose(visitor):
    player = visitor()
    player.page.clock.install()
    player.open().choose("Level", "Level 2")
    player.tap("Public tables")
    player.tap("Quick play")
    player.sees("Robots will take the free seats")

    player.page.clock.fast_forward(19_000)

    player.sees("Easy robot")


def test_a_new_public_table_takes_the_place_of_one_at_which_its_maker_waits_alone(visitor, noe):
    host, public = visitor().open(), {"visibility": "public"}
    for _ in range(3):
        host.api("POST", "games", level=3, options=public)
    expect(host.page.get_by_text("Your table is waiting")).to_have_count(3)
    host.tap("Public tables")
    host.tap("Open a public table")

    opened = host.game_id
    listed = noe.api("GET", "games?status=waiting&limit=100")["items"]
    maker = host.api("GET", "players/me")["id"]
    assert [game["id"] for game in listed if game["creator_id"] == maker] == [opened]
    host.api("POST", f"games/{opened}/leave")


def test_a_public_table_can_be_joined_and_then_watched_with_no_hand_shown(visitor):
    host, joiner, spectator = visitor().rename("Public Pia"), visitor(), visitor()
    host.tap("Public tables")
    host.tap("Open a public table")
    host.sees("Waiting for players")

    joiner.open("#/tables").button("Join").first.click()
    expect(joiner.pile("Stock")).to_be_visible()
    spectator.open("#/tables").page.get_by_role("link", name="Watch").first.click()

    spectator.sees("You are watching")
    expect(spectator.page.locator(".seat .card.back")).to_have_count(6)
    host.api("POST", f"games/{host.game_id}/resign")
    spectator.sees("wins!")
    expect(spectator.button("Play again")).to_have_count(0)


def test_quick_play_seats_two_strangers_together(visitor):
    strangers = visitor().open(), visitor().open()
    for stranger in strangers:
        stranger.choose("Level", "Level 3")
        stranger.tap("Public tables")
    for stranger in strangers:
        stranger.tap("Quick play")

    for stranger in strangers:
        expect(stranger.page.locator(".near [data-card]")).to_have_count(7)
    assert strangers[0].game_id == strangers[1].game_id


def test_an_unknown_game_is_explained(visitor):
    visitor().open("#/game/nothing").sees("find this game")


def test_a_browser_that_refuses_storage_can_still_play(visitor):
    player = visitor()
    player.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused') }})"
    )
    player.open().play_robots(QUICK_WIN).win_quickly()
    player.sees("You win!")


def test_the_narrowest_two_column_home_fits_its_window_and_opens_at_the_top(visitor):
    page = visitor(viewport={"width": 896, "height": 500}).open().page
    expect(page.locator("h1")).to_be_focused()

    assert page.evaluate("scrollY") == 0
    panel = page.locator(".setup").bounding_box()
    assert panel["x"] + panel["width"] <= 896 - 24  # The page's own margin.


def test_the_host_is_asked_how_many_and_a_pasted_invitation_seats_the_second_friend(visitor, noe):
    host, friend = visitor().open(), visitor().open()
    link = host.invite(QUICK_WIN_OF_THREE, players=3)
    noe.join(link)

    friend.page.get_by_label("Got a code?").click()
    friend.page.keyboard.insert_text(f"Come and play! {link}.")
    friend.tap("Join")
    friend.holds("2 8 13")


def test_a_seat_that_is_kept_shows_at_home_and_leaving_it_flashes_no_error(visitor, noe):
    made = noe.api("POST", "games", level=1, players=3)
    player = visitor().open(f"#/join/{made['invite_code']}")
    player.tap("Home")
    player.tap("Your table is waiting")

    def answer_after_the_stream_has_been_refused(route):
        with player.page.expect_response(lambda answer: answer.status == 404):
            answer = route.fetch()
        route.fulfill(response=answer)

    player.page.route("**/leave", answer_after_the_stream_has_been_refused)
    player.tap("Leave the table")
    expect(player.button("Play")).to_be_visible()
    expect(player.page.get_by_text("Your table is waiting")).to_have_count(0)
    player.never_saw("seat")
    player.never_saw("find this game")


def test_my_games_tells_of_a_game_given_up_with_whole_names_and_of_no_cancelled_table(visitor, noe):
    player = visitor(viewport={"width": 320, "height": 568}).rename("Léa")
    cancelled = noe.api("POST", "games", level=1, players=3)
    player.api("POST", f"invites/{cancelled['invite_code']}/join")
    noe.api("POST", f"games/{cancelled['id']}/leave")
    given_up, names = player.api("POST", "games", level=1, players=3), ["Marie-Charlotte", "Amine"]
    for name in names:
        ApiGuest(player.url, name).join(f"/{given_up['invite_code']}")
    player.api("POST", f"games/{given_up['id']}/resign")
    player.tap("My games")

    out = player.page.get_by_role("listitem")
    expect(out).to_have_count(1)
    expect(out).to_contain_text("You are out")
    expect(out.get_by_role("link")).to_have_text("Watch")
    expect(out.locator(".name")).to_have_text(names)
    for name in out.locator(".name").all():
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_public_tables_go_on_past_the_first_twenty(visitor, live):
    hosts = [ApiGuest(live.url) for _ in range(23)]
    public = {"visibility": "public"}
    tables = [host.api("POST", "games", level=2, players=4, options=public) for host in hosts]
    player = visitor().open("#/tables")
    rows = player.page.get_by_role("listitem").filter(has_text="Level 2 · 3 free seats")
    expect(rows).to_have_count(20)

    player.press(player.button("More tables").first)
    expect(rows).to_have_count(23)
    for host, table in zip(hosts, tables, strict=True):
        host.api("POST", f"games/{table['id']}/leave")


def test_a_guest_never_sees_what_a_stranger_typed_as_a_name(visitor, live):
    stranger = ApiGuest(live.url, "Typed Name")
    table = stranger.api("POST", "games", level=1, options={"visibility": "public"})
    player = visitor().rename("Léa")
    player.page.evaluate("""() => new MutationObserver(() => {
        if (document.body.innerHTML.includes("Typed")) news.add("Typed");
    }).observe(document, { childList: true, subtree: true, attributes: true })""")

    player.tap("Public tables")
    made_up = player.page.locator(".games .name").first.text_content()
    player.press(player.button("Join").first)
    expect(player.page.locator(".seat .name")).to_have_text([made_up, "Léa"])
    stranger.api("POST", f"games/{table['id']}/resign")
    player.sees(f"{made_up} gave up.")
    player.tap("Replay")
    expect(player.page.locator(".replay .name")).to_have_text([made_up, "Léa"])
    player.never_saw("Typed")
