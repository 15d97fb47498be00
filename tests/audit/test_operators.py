"""Four dishonest operators, who hold the real signing key. Each game of theirs is legal."""

from itertools import islice

import pytest

from benchmarks.arena.operators import Portal
from service import game as g
from service.application.operations.rebuild import rebuild
from service.store import keys
from tests.audit.bundles import Books
from tests.audit.exports import KEYRING, export_of, make_export
from tests.audit.portal_games import bundle_text, drop_ledger, drop_log, ended_game
from tests.audit.test_bot_replay import honest, peeking, play_out, table_with
from tests.cli.auditor import Auditor


@pytest.mark.parametrize(("bots", "status"), [(honest, 0), (peeking, 1)])
def test_one_whose_bot_sees_the_hand_is_caught_by_replaying_the_bots(tmp_path, bots, status):
    tables = (play_out(table_with("normal", level=2, seed=seed), bots) for seed in range(6))
    month, audit = Books(map(export_of, tables)).bundle(), Auditor(tmp_path)
    assert audit(month).status == 0
    judged = audit(month, options=["--bots"])
    assert judged.status == status
    assert ("This is not the move of the normal bot" in judged.text) == bool(status)


@pytest.mark.parametrize(
    ("games", "is_flagged"),
    [(Portal().honest_games, False), (Portal().games_tried_until_the_bot_won, True)],
)
def test_one_who_tries_seeds_until_the_bot_wins_is_caught_by_the_report(
    tmp_path, games, is_flagged
):
    played = islice(games("march"), 200)
    month = Books(make_export(log[0].event.game_id, seed, log, KEYRING) for seed, log in played)
    judged = Auditor(tmp_path)(month.bundle(), options=["--bots", "--report", tmp_path / "r.html"])
    assert judged.status == 0
    assert ("unlikely to be chance" in judged.remarks) == is_flagged
    assert "<svg" in (tmp_path / "r.html").read_text()


class Operator:
    """Runs the real server, and reaches into its Redis."""

    def __init__(self, rami, folder):
        self.rami, self.portal = rami, rami.portal()
        self.games = [ended_game(rami, self.portal) for _ in range(3)]
        self.kept = self.portal.get("/v1/ledger/checkpoint").ok
        self.auditor = Auditor(folder, rami.client.get("/v1/signing-keys").ok)

    def export(self, game_id):
        return self.portal.via(self.rami.another().client).get(f"/v1/games/{game_id}/export").ok

    def play_again(self, game_id):
        """The log is cut back to its deal, and this time the bot gives up."""
        rows = self.rami.redis.xrange(keys.log(game_id))
        drop_log(self.rami, game_id)
        for entry_id, fields in rows[:4]:
            self.rami.redis.xadd(keys.log(game_id), fields, entry_id)
        self.rami.another().services.tables.change(game_id, lambda table: [g.Forfeit(1)])

    def make_the_ledger_again(self):
        drop_ledger(self.rami, self.portal)
        list(rebuild(self.rami.another().services))

    def audited(self, *, kept):
        self.rami.clock.advance(60)
        return self.auditor(bundle_text(self.portal), kept=[self.kept] if kept else [])


@pytest.fixture
def operator(rami, tmp_path):
    return Operator(rami, tmp_path)


def test_one_who_deletes_a_game_is_caught_by_the_ledger_or_else_by_a_checkpoint(rami, operator):
    assert operator.audited(kept=True).status == 0
    drop_log(rami, operator.games[1])
    assert f"NOT SOUND. Game {operator.games[1]} is missing" in operator.audited(kept=False).text

    operator.make_the_ledger_again()
    assert operator.audited(kept=False).status == 0
    assert "NOT SOUND. The ledger has forked: it had 3" in operator.audited(kept=True).text
    ended_game(rami, operator.portal)
    assert "NOT SOUND. The ledger has forked: up to entry 3" in operator.audited(kept=True).text


def test_one_who_plays_a_game_again_is_caught_by_both_exports_the_ledger_or_a_checkpoint(operator):
    first = operator.export(operator.games[1])
    operator.play_again(operator.games[1])
    second = operator.export(operator.games[1])
    assert [export["events"][-1]["data"]["winner"] for export in (first, second)] == [1, 0]
    assert (operator.auditor(first).status, operator.auditor(second).status) == (0, 0)
    assert "NOT SOUND. There are two different games" in operator.auditor(first, second).text
    assert "it was changed, or played again" in operator.audited(kept=False).text

    operator.make_the_ledger_again()
    assert operator.audited(kept=False).status == 0
    assert "NOT SOUND. The ledger has forked" in operator.audited(kept=True).text
