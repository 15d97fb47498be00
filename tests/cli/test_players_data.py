"""A player's data: their profile, then an export on each line."""

import json

from tests.audit.bundles import as_text
from tests.audit.test_report_counts import month
from tests.cli.auditor import Auditor
from tests.cli.test_replay import rami_replay

PROFILE = {"type": "player", "id": "child0", "name": "Zoé", "stats": {"games": 2}}


def test_its_games_are_audited_as_loose_ones_and_replayed(tmp_path):
    data = as_text([PROFILE, *month()[8:]])
    status, text = Auditor(tmp_path)(data)
    assert (status, [line[:10] for line in text.splitlines()[:2]]) == (
        0,
        ["1:2: sound", "1:3: sound"],
    )
    assert "the ledger of 2 games (outside a bundle)" in text
    assert "standard input:3: sound" in rami_replay(data, "--game", "game9").stdout


def test_a_player_with_no_game_is_no_error(tmp_path):
    assert tuple(Auditor(tmp_path)([PROFILE])) == (
        0,
        "0 checked: 0 sound, 0 not sound, 0 unreadable.\n",
    )


def test_damage_is_named_and_the_profile_is_never_quoted(tmp_path):
    data = as_text([PROFILE, *month()[8:]])
    for content, cause in (
        (data[:-50], ":3: UNREADABLE. The file is truncated"),
        (json.dumps(PROFILE, indent=2), "put it back with: jq -c ."),
        (data + "\n" * 2000, "The rest of the file was not read"),
    ):
        status, text = Auditor(tmp_path)(content)
        assert (status, cause in text, "Zo" in text) == (2, True, False)
