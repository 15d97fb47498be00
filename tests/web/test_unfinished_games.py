from tests.processes import Rami
from tests.web.deals import QUICK_WIN


def test_a_child_who_has_left_too_many_robot_games_unfinished_is_given_one_of_them(
    visitor, tmp_path
):
    with Rami(tmp_path, RAMI_LIVE_TABLES_PER_PLAYER="2") as server:
        child = visitor(server.url).open().play_robots(QUICK_WIN)
        left = child.game_id
        child.api("POST", "games", level=2, bots=["easy"], options={"turn_seconds": 0})
        child.tap("Home")
        child.tap("Play")

        child.sees("finish this game first")
        child.holds("4 5 12")
        assert child.game_id == left
        child.page.goto("about:blank")
