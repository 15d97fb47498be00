import pytest
from playwright.sync_api import expect

from tests.deals import deal
from tests.web.deals import QUICK_WIN

MARKUP = "<img src=x>"


def two_friends(visitor, *deals, **options):
    host, friend = visitor().rename("Léa"), visitor().rename(MARKUP)
    friend.page.goto(host.invite(*deals, **options))
    expect(host.pile("Stock")).to_be_enabled()
    return host, friend


def test_one_tap_starts_an_untimed_game_and_nothing_comes_from_elsewhere(visitor):
    newcomer, asked = visitor(), []
    newcomer.page.on("request", lambda request: asked.append(request.url))
    newcomer.open().tap("Play")

    newcomer.sees("Your turn!")
    expect(newcomer.page.locator(".near [data-card]")).to_have_count(3)
    assert newcomer.api("GET", f"games/{newcomer.game_id}")["turn"]["deadline"] is None
    assert asked
    assert [url for url in asked if not url.startswith(newcomer.url)] == []


def test_two_browsers_play_a_whole_game_through_a_reload_and_on_to_a_rematch(visitor):
    lea, friend = two_friends(visitor, deal("4 5 12", "C 3 14", face_up="9", stock="15 1"))
    expect(lea.page.locator(".far .name")).to_have_text(MARKUP)

    lea.draw("Stock")
    lea.holds("4 5 12 15")
    lea.page.reload()
    lea.holds("4 5 12 15")
    lea.tap("12")
    lea.sees(f"{MARKUP} is playing")

    friend.draw("Stock")
    friend.holds("1 C 3 14")
    expect(lea.page.locator(".far .card.back")).to_have_count(4)
    friend.tap("14")

    friend.sees("You win!")
    lea.sees(f"{MARKUP} wins!")
    lea.holds("1 C 3", seat=".celebration")
    lea.sees("The Chameleon stands for the 2.")
    expect(lea.page.locator("img[src=x]")).to_have_count(0)

    first_game = lea.game_id
    lea.tap("Play again")
    expect(lea.page.locator(".chairs small")).to_have_text(["Ready", "Not yet"])
    friend.sees("Léa wants to play again.")
    friend.tap("Join the rematch!")
    friend.sees("Your turn!")
    lea.sees("is playing")
    assert lea.game_id == friend.game_id != first_game


def test_losing_the_network_mid_turn_resumes_the_game(visitor):
    lea, friend = two_friends(visitor, QUICK_WIN)
    lea.draw("Stock")
    expect(friend.page.locator(".far .card.back")).to_have_count(4)

    friend.context.set_offline(True)
    friend.sees("Connection lost")
    lea.tap("15")
    lea.sees("is playing")
    friend.context.set_offline(False)

    friend.draw("Discard pile")
    friend.holds("1 9 14 15")
    expect(friend.page.get_by_text("Connection lost")).to_have_count(0)


def test_a_move_whose_answer_is_lost_is_retried_with_its_key_and_played_once(visitor):
    player, keys = visitor().open().play_robots(QUICK_WIN), []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        route.abort() if len(keys) == 1 else route.fulfill(response=answer)

    # A stream that showed the move would make the retry needless.
    player.page.route("**/v1/**/stream*", lambda route: route.abort())
    player.page.reload()
    player.page.route("**/draw", lose_the_first_answer)
    with player.page.expect_response("**/draw") as retry:
        player.draw("Stock")

    assert retry.value.ok
    assert keys == [keys[0]] * 2
    player.page.unroute("**/v1/**/stream*")
    player.holds("4 5 12 15")


def test_a_stream_that_has_died_silently_is_replaced(visitor):
    player = visitor()
    player.context.add_init_script("""
        const [real, died] = [fetch, new Set()];
        window.fetch = async (url, request) => {
            const { pathname } = new URL(url);
            if (!pathname.endsWith("/stream") || died.has(pathname)) return real(url, request);
            died.add(pathname);
            const start = (body) => (request.signal.onabort = () => body.error());
            return new Response(new ReadableStream({ start }));
        };
    """)
    player.open().play_robots(QUICK_WIN).draw("Stock")
    player.holds("4 5 12 15")


def test_a_table_whose_history_the_server_no_longer_has_is_fetched_afresh(visitor):
    player = visitor().open().play_robots(QUICK_WIN)
    player.draw("Discard pile")
    player.holds("4 5 6 12")
    player.page.route("**/events?*", lambda route: route.fulfill(json={"items": []}), times=1)

    with player.page.expect_request(f"**/v1/games/{player.game_id}"):
        player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    player.tap("12")
    player.sees("You win!")


def test_the_pile_turns_over_when_the_stock_runs_out(visitor):
    stock = "2 3 7 8 10 11 13 15 C"
    lea, friend = two_friends(visitor, deal("4 5 12", "1 9 14", face_up="6", stock=stock))
    game = f"games/{lea.game_id}"
    for turn, card in enumerate(stock.split()[:-1]):
        player = (lea, friend)[turn % 2]
        player.api("POST", f"{game}/draw", pile="stock")
        player.api("POST", f"{game}/discard", card=card)
    expect(lea.button("Stock, 1 card")).to_be_enabled()

    lea.draw("Stock")

    lea.was_told("the pile turns over")
    expect(lea.button("Stock, 9 cards")).to_be_visible()
    expect(lea.button("Discard pile, 0 cards")).to_be_visible()
    lea.tap("Chameleon")
    expect(friend.button("Discard pile, Chameleon")).to_be_enabled()


def test_a_tap_out_of_order_gets_a_word_of_help(visitor):
    player = visitor().open().play_robots(QUICK_WIN)
    player.press(player.button("12"), force=True)
    player.sees("First take a card")


def test_a_won_round_is_celebrated_before_the_next_deal_shows(visitor):
    second = deal("2 8 13", "1 9 14", face_up="6")
    player = visitor().open().play_robots(QUICK_WIN, second, points_to_win=2)
    player.win_quickly()

    player.was_told("You score a point!")
    player.holds("2 8 13")
    player.sees("Round 2")
    expect(player.page.locator(".near").get_by_role("img", name="1 point of 2")).to_be_visible()


def test_resigning_asks_first_and_the_question_goes_when_the_game_ends(visitor):
    lea, friend = two_friends(visitor, QUICK_WIN)
    lea.tap("Give up")
    lea.answer("Keep playing")
    friend.tap("Give up")
    lea.tap("Give up")
    friend.answer("Give up")

    lea.sees("You win!")
    expect(lea.page.get_by_role("dialog")).to_have_count(0)
    friend.sees("You gave up this game.")
    friend.sees("Léa wins!")


def test_a_game_can_be_played_by_keyboard_and_is_narrated(visitor):
    player = visitor().open().play_robots(QUICK_WIN)
    keyboard = player.page.keyboard
    expect(player.pile("Stock")).to_be_focused()

    keyboard.press("ArrowRight")
    keyboard.press("Enter")
    expect(player.button("6")).to_be_focused()
    keyboard.press("ArrowRight")
    keyboard.press("Space")

    expect(player.page.get_by_role("heading", name="You win!")).to_be_focused()
    expect(player.page.get_by_role("log")).to_contain_text("takes the 6 from the discard pile")


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_unless_motion_is_reduced(visitor, motion, flies):
    player = visitor(reduced_motion=motion).open().play_robots(QUICK_WIN)
    player.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.flown = [];
        Element.prototype.animate = function (...how) {
            flown.push(this.dataset.card);
            return animate.apply(this, how);
        };
    }""")
    player.pile("Stock").press("Enter")
    player.holds("4 5 12 15")

    assert ("15" in player.page.evaluate("flown")) == flies
