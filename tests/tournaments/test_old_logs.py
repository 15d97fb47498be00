"""A tournament's hashes cover its games' options, to which later releases add."""

import json
from pathlib import Path

from service import tournament

STORE = Path(__file__).parents[1] / "fixtures/format-2/store.json"


def test_a_kept_tournament_hashes_as_it_did_and_a_new_option_only_if_it_is_chosen():
    commands = json.loads(STORE.read_text())["commands"]
    entries = [words[-1] for words in commands if "tournament-log" in str(words[1])]
    kept = [json.loads(entry)[2] for entry in entries if '"created"' in entry]
    assert kept
    for data in kept:
        assert tournament.data_of(tournament.event_from("created", data)) == data
        coached = data | {"options": data["options"] | {"coach": True}}
        assert tournament.data_of(tournament.event_from("created", coached)) == coached
