from playwright.sync_api import expect

from tests.web.classroom import stored
from tests.web.deals import QUICK_WIN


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
    player.choose("Level", "Level 2")
    old_key = player.stored_guest["key"]
    player.open("#/me").tap("Erase my player")
    player.tap("Erase")

    expect(player.button("Play")).to_be_visible()
    expect(player.page.get_by_text("Forget me")).to_have_count(0)
    assert player.stored_guest["key"] != old_key
    assert stored(player).keys() == {"guest", "sitting"}


def test_someone_else_gets_nothing_of_the_last_guest_whose_key_brings_them_back(visitor):
    device = visitor().rename("Léa").play_robots(QUICK_WIN)
    other_tab = device.context.new_page()
    other_tab.goto(device.page.url)
    expect(other_tab.locator(".near .name")).to_have_text("Léa")
    device.go("/me").tap("I am someone else")
    warning = device.page.get_by_role("dialog").inner_text()
    device.answer("Start afresh")

    for tab in (device.page, other_tab):
        expect(tab.locator(".name-tag")).not_to_contain_text("Léa")
        expect(tab.locator(".resume")).to_have_count(0)
    assert stored(device).keys() == {"guest", "sitting"}
    device.page.go_back()
    expect(device.page).to_have_url(f"{device.url}/#/")

    device.api("POST", "games", level=1, bots=["easy"])  # So that there is something to lose.
    device.go("/me").page.get_by_label("Already have a key?").fill(warning)
    device.tap("Use it")
    device.answer("Change")
    device.sees("Léa")


def test_a_blank_name_is_refused_with_the_reason(visitor):
    player = visitor().open("#/me")
    player.page.get_by_label("Your name").fill("  ")
    player.tap("Save")
    player.sees("A name needs 1 to 40")


def test_a_player_erased_on_the_phone_is_not_made_again_by_the_tablet(visitor):
    phone = visitor().rename("Forget me")
    phone.choose("Level", "Level 2")
    erased = phone.stored_guest
    tablet = visitor(storage_state=phone.context.storage_state())
    phone.api("DELETE", "players/me")

    tablet.open().sees("Your player was erased")
    expect(tablet.button("Play")).to_be_visible()
    assert tablet.stored_guest["key"] != erased["key"]
    assert tablet.api("GET", "players/me")["name"] != "Forget me"
    assert stored(tablet).keys() == {"guest"}

    present = tablet.stored_guest
    tablet.go("/me").page.get_by_label("Already have a key?").fill(erased["key"])
    tablet.tap("Use it")
    tablet.sees("No player has this key.")
    assert tablet.stored_guest == present


def test_renames_and_erasures_reach_open_screens(visitor, noe):
    player = visitor().open()
    noe.join(player.invite(QUICK_WIN))
    player.sees("Noé")
    home = player.context.new_page()
    home.goto(player.url)
    expect(home.locator(".name-tag")).to_be_visible()

    noe.api("PATCH", "players/me", name="Noémie")
    player.api("PATCH", "players/me", name="Léa")
    expect(player.page.locator(".seat .name")).to_have_text(["Noémie", "Léa"])
    expect(home.locator(".name-tag")).to_contain_text("Léa")

    noe.api("DELETE", "players/me")
    player.sees("Player 2 had to leave the game.")


def test_statistics_count_the_games_that_were_played(visitor):
    player = visitor().open()
    player.tap("My statistics")
    player.sees("Finish a game")

    game = player.api("POST", "games", level=3, bots=["hard"], options={"declare": "manual"})
    player.api("POST", f"games/{game['id']}/draw", pile="stock")
    player.api("POST", f"games/{game['id']}/discard", card=game["you"]["hand"][0])
    player.api("POST", f"games/{game['id']}/resign")
    player.page.reload()
    expect(player.page.locator(".totals strong")).to_have_text(["1", "0", "0"])
    expect(player.page.locator(".tallies li")).to_have_text(
        ["Level 3 0 won of 1", "Hard robot 0 won of 1"]
    )
