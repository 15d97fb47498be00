import pytest
from playwright.sync_api import expect

from tests.web.deals import QUICK_WIN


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
    player.choose("Points to win", "3")
    player.choose("Time for a turn", "No limit")
    player.choose("Who spots a Rami?", "I do!")
    player.choose("Level", "Level 3")
    player.tap("Play")

    game = player.api("GET", f"games/{player.game_id}")
    assert (game["level"], len(game["seats"])) == (3, 3)
    chosen = {"points_to_win": 3, "turn_seconds": 0, "declare": "manual"}
    assert chosen.items() <= game["options"].items()


def test_a_friend_types_the_code_and_robots_fill_the_rest(visitor):
    host, friend = visitor().open(), visitor().rename("Noé")
    host.page.get_by_text("More options").click()
    host.choose("Players", "3")
    code = host.invite().rsplit("/", 1)[1]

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
    host.page.get_by_text("More options").click()
    host.choose("Players", "3")
    friend.page.goto(host.invite())
    friend.sees("Waiting for players")
    host.tap("Leave the table")

    friend.sees("This table has closed.")
    expect(host.button("Play")).to_be_visible()


def test_a_public_table_can_be_joined_and_then_watched_with_no_hand_shown(visitor):
    host, joiner, spectator = visitor().rename("Public Pia"), visitor(), visitor()
    host.tap("Public tables")
    host.tap("Open a public table")

    def row(someone):
        return someone.open("#/tables").page.get_by_role("listitem").filter(has_text="Public Pia")

    row(joiner).get_by_role("button", name="Join").click()
    row(spectator).get_by_role("link", name="Watch").click()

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


def test_a_key_brings_a_guest_and_their_games_to_another_device(visitor):
    phone, tablet = visitor().rename("Zoé").play_robots(QUICK_WIN), visitor().open("#/me")
    phone.open("#/me").page.get_by_text("Show my key").click()
    key = phone.page.get_by_label("Your secret key").input_value()

    field = tablet.page.get_by_label("Already have a key?")
    field.fill(("2" if key[0] == "3" else "3") + key[1:])
    tablet.tap("Use it")
    tablet.sees("That key has a slip in it.")
    field.fill(key.lower())
    tablet.tap("Use it")
    tablet.tap("Change")

    tablet.sees("Zoé")
    tablet.tap("My games")
    tablet.tap("Resume")
    tablet.holds("4 5 12")


def test_a_guest_whose_token_is_revoked_comes_back_as_the_same_player(visitor):
    player = visitor().rename("Inès").play_robots(QUICK_WIN)
    player.api("DELETE", "players/me/tokens")

    player.win_quickly()
    player.sees("You win!")


def test_an_erased_guest_starts_again_as_someone_new(visitor):
    player = visitor().rename("Forget me")
    old_key = player.stored_guest["key"]
    player.open("#/me").tap("Erase my player")
    player.tap("Erase")

    expect(player.button("Play")).to_be_visible()
    expect(player.page.get_by_text("Forget me")).to_have_count(0)
    assert player.stored_guest["key"] != old_key


def test_a_blank_name_is_refused_with_the_reason(visitor):
    player = visitor().open("#/me")
    player.page.get_by_label("Your name").fill("  ")
    player.tap("Save")
    player.sees("A name needs 1 to 40")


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
