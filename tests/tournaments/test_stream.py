import json

from service.api.tournament_stream import gathering_seconds
from service.tournament import Enter, Finish, Rename, Score
from tests.tournaments.classroom import Classroom
from tests.tournaments.on_paper import FIRST_WINS, after, moved_on, nobody_came, scored, started


def test_a_message_has_only_the_latest_rounds_pairings(rami):
    room = Classroom(rami, 4, round_count=2).start()
    room.finish_round()
    room.finish_round()
    sent = json.loads(room.organiser.get(f"{room.path}/stream").text.partition("data: ")[2])
    whole = room.tournament
    assert (len(whole["pairings"]), sent) == (4, whole | {"pairings": whole["pairings"][2:]})


def test_only_other_peoples_joins_and_scores_are_held_back():
    sent = started(40)
    own, other, *_ = sent.round.pairings

    def wait(latest):
        return gathering_seconds(sent, latest, own.player_ids[0])

    for command in (Enter("late"), Score(other.game_id, FIRST_WINS)):
        assert wait(after(sent, command)) >= 16
    for command in (Score(own.game_id, FIRST_WINS), Rename("p7"), Finish()):
        assert wait(after(sent, command)) == 0
    assert wait(moved_on(scored(sent))) == wait(nobody_came(sent)) == 0
