"""What the players were told, held against what the server has kept."""

import json
import time
from collections import Counter
from dataclasses import dataclass

from benchmarks.chaos.archive import Holdings
from benchmarks.chaos.crowd import Record
from service.audit.export import parse_export
from service.audit.jwk import key_id_of
from service.audit.verify import verify_export
from service.times import SECOND, from_timestamp

#: Workers take the API for alive until its heartbeat is a second old, and may be slow to append.
_NOTICE_SECONDS = 2


@dataclass
class Evidence:
    records: list[Record]
    surprises: list[str]
    #: Each game's events, and its export if it has ended, by id.
    logs: dict[str, list[dict]]
    exports: dict[str, dict]
    signing_keys: list[str]
    listed: list[str]
    feed: list[dict]
    webhooks: list[dict]
    outages: list[tuple[float, float]]
    #: `None` where there is no archive.
    holdings: Holdings | None = None


def gather(crowd, receiver, outages, patience):
    """End the games, and give their results this many seconds more to arrive."""
    crowd.finish(patience)
    caller, key, records = crowd.caller, crowd.portal_key, list(crowd.records)
    logs, exports = {}, {}
    for record in records:
        export = caller.call(key, "GET", f"/v1/games/{record.id}/export")
        if export.status == 200:
            exports[record.id], logs[record.id] = export.json, export.json["events"]
        else:
            events = caller.call(key, "GET", f"/v1/games/{record.id}/events")
            logs[record.id] = events.json.get("items", [])
    signing_keys = [key_id_of(jwk) for jwk in caller.get(None, "/v1/signing-keys")["keys"]]
    deadline = time.monotonic() + patience
    while True:
        listed = [game["id"] for game in caller.pages(key, "/v1/games")]
        feed, webhooks = caller.pages(key, "/v1/results"), list(receiver.messages)
        evidence = Evidence(
            records, crowd.surprises, logs, exports, signing_keys, listed, feed, webhooks, outages
        )
        late = [*undelivered_results(evidence), *results_not_once_in_the_feed(evidence)]
        if not late or time.monotonic() > deadline:
            return evidence
        time.sleep(0.2)


def missing_moves(evidence):
    for record in evidence.records:
        hashes = {event["version"]: event["hash"] for event in evidence.logs[record.id]}
        for move in record.moves:
            if hashes.get(move.version) != move.hash:
                yield f"{record.id} has lost version {move.version}"


def doubled_moves(evidence):
    """Every request is retried until it is answered, so each logged move has its one answer."""
    for record in evidence.records:
        answered = Counter((move.seat, move.choice) for move in record.moves)
        for seat, choice in (
            Counter(_players_moves(evidence.logs[record.id])) - answered
        ).elements():
            yield f"{record.id} has a move too many: seat {seat}, {choice}"


def doubled_or_unlisted_games(evidence):
    made, listed = Counter(record.id for record in evidence.records), Counter(evidence.listed)
    yield from (listed - made) + (made - listed)


def stuck_games(evidence):
    yield from (record.id for record in evidence.records if record.id not in evidence.exports)


def failed_audits(evidence):
    for game_id, document in evidence.exports.items():
        export = parse_export(json.dumps(document))
        if finding := verify_export(export, evidence.signing_keys).finding:
            yield f"{game_id}: {finding.summary}"


def streams_with_a_gap_or_a_repeat(evidence):
    for record in evidence.records:
        hashes = [event["hash"] for event in evidence.logs[record.id]]
        if [event["hash"] for event in record.streamed] != hashes:
            yield record.id


def undelivered_results(evidence):
    ended = [message["data"] for message in evidence.webhooks if message["type"] == "game.ended"]
    told = {(data["game_id"], _outcome(data["result"])) for data in ended}
    yield from (
        game_id for game_id, outcome in _results(evidence) if (game_id, outcome) not in told
    )


def results_not_once_in_the_feed(evidence):
    feed = Counter((item["game_id"], _outcome(item["result"])) for item in evidence.feed)
    results = Counter(_results(evidence))
    yield from (game_id for game_id, _ in (feed - results) + (results - feed))


def timeouts_or_forfeits_in_an_outage(evidence):
    """Each open turn then gets its whole time again, which is a second at least."""
    for game_id, events in evidence.logs.items():
        for event in events:
            at = from_timestamp(event["at"]) / SECOND
            if event["type"] in ("timed_out", "forfeited") and any(
                began + _NOTICE_SECONDS < at < ended + 1 for began, ended in evidence.outages
            ):
                yield f"{game_id}: {event['type']} at version {event['version']}"


def games_not_once_in_the_archive(evidence):
    if held := evidence.holdings:
        made, archived = Counter(record.id for record in evidence.records), Counter(held.archived)
        yield from (archived - made) + (made - archived)
        yield from (f"{game_id} is still in Redis" for game_id in held.left_in_redis)


def games_not_once_in_the_statistics(evidence):
    if held := evidence.holdings:
        joined = (e["data"] for log in evidence.logs.values() for e in log if e["type"] == "joined")
        played = sum(bool(data["player_id"]) for data in joined)
        if not played == held.tallied == held.totalled:
            yield f"Players played {played}, with {held.tallied} rows that sum to {held.totalled}"


def wrong_answers(evidence):
    yield from evidence.surprises


CHECKS = [
    missing_moves,
    doubled_moves,
    doubled_or_unlisted_games,
    stuck_games,
    failed_audits,
    streams_with_a_gap_or_a_repeat,
    undelivered_results,
    results_not_once_in_the_feed,
    timeouts_or_forfeits_in_an_outage,
    games_not_once_in_the_archive,
    games_not_once_in_the_statistics,
    wrong_answers,
]


def failures(evidence):
    """What each check found, for those that found something."""
    return {check.__name__: found for check in CHECKS if (found := list(check(evidence)))}


def _players_moves(events):
    """The seat and choice of each move that neither a bot nor the clock made."""
    humans, timed_out = set(), False
    for event in events:
        kind, data = event["type"], event["data"]
        if kind == "joined" and data["player_id"]:
            humans.add(data["seat"])
        if kind in ("drew", "discarded") and data["seat"] in humans and not timed_out:
            yield data["seat"], data["pile" if kind == "drew" else "card"]
        timed_out = kind == "timed_out" or (timed_out and kind not in ("discarded", "forfeited"))


def _results(evidence):
    return [(game_id, _outcome(evidence.logs[game_id][-1]["data"])) for game_id in evidence.exports]


def _outcome(result):
    return result and (result["winner"], result["reason"])
