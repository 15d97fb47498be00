"""The requests and answers of tournaments."""

from typing import get_args

from marshmallow import fields

from service import ids
from service.api.schemas import answers
from service.api.schemas.answers import Answer, boolean, integer, many, nested, string, time, word
from service.api.schemas.fields import (
    BoundedList,
    NameField,
    about,
    choice,
    player_id,
    shaped,
    switch,
    text,
    whole_number,
)
from service.api.schemas.requests import BAD_CURSOR, LEVEL, NewOptions, Request
from service.game import Status
from service.tournament.entering import MAX_PLAYERS, ROUND_COUNTS
from service.tournament.events import EndReason, TieBreak


class NewTournament(Request):
    level = whole_number(LEVEL, **about("See `/v1/levels`.", required=True))
    round_count = whole_number(
        ROUND_COUNTS, **about("Default: at the start, enough to leave one player unbeaten.")
    )
    options = fields.Nested(
        NewOptions,
        **about("For its games, which are always `private`, `when_ready` and `first_seat`."),
    )
    player_ids = BoundedList(
        player_id(), MAX_PLAYERS, **about("Portals only. They are in from the start.")
    )
    class_id = shaped(
        ids.ID_PATTERN,
        "Send the id of a class.",
        **about("One of your classes. Its pupils need no code, and its teachers all organise."),
    )
    reference = text(1, 200, **about("Portals only. Your id for it. No personal data."))


class JoinTournament(Request):
    code = text(1, 200, **about("Case, spaces and dashes do not matter.", required=True))


class NextRound(Request):
    round = whole_number(ROUND_COUNTS, **about("The Tournament's `round`.", required=True))


class EntrantChange(Request):
    name = NameField(**about("Their name in this tournament. A number is added if it is taken."))
    resting = switch("Leave them out of the rounds to come, until this is cleared.")


class TournamentsQuery(Request):
    status = choice(get_args(Status), metadata={"description": "Only those with this status."})
    player_id = player_id(metadata={"description": "Not for pupils. Only this player's."})
    limit = whole_number(
        range(1, 101),
        strict=False,
        load_default=20,
        metadata={"description": "The most on a page."},
    )
    cursor = shaped(
        f"[0-9a-f]{{12}}{ids.ID_PATTERN}", BAD_CURSOR, metadata={"description": BAD_CURSOR}
    )


class Pairing(Answer):
    round = integer("Counted from 1.")
    game_id = string("An ordinary game, in which each player says that they are ready.")
    player_ids = many(fields.String(), "By seat. A player who is alone here plays a bot.")
    points = many(fields.Float(), "What each of them earned. Null until then.", null=True)


class StandingSummary(Answer):
    rank = integer("Counted from 1. Players who are level on merit share one.")
    player_id = string("The player.")
    external_id = string("Shown only to the portal.", null=True)
    points = fields.Float(required=True, metadata={"description": "1 for a win, 0.5 for a draw."})
    tie_break = word(
        "What puts them behind the rank above, if points do not: a game lost to a player who is"
        " level, weaker opponents, having come to no game, or having been removed.",
        *get_args(TieBreak),
        null=True,
    )
    left = boolean("They left, or were removed, banned or erased, and are paired no more.")


class Standing(StandingSummary):
    name = string("Fixed when they joined. Null once they are erased. Escape it.", null=True)
    resting = boolean("The organiser is leaving them out of the rounds to come.")


class TournamentResult(Answer):
    winner_id = string("Whoever is first alone, if it was completed and they scored.", null=True)
    reason = word("Why it ended.", *get_args(EndReason))


class Tournament(Answer):
    id = string("The tournament's id.")
    version = integer("Grows with each change.")
    status = word("", *get_args(Status))
    paused = boolean("Nobody came to `round`, or too few are not resting. Send `next-round`.")
    level = integer("The level of its games.")
    round_count = integer(
        "How many rounds it is to have. If left out, null until the start.", null=True
    )
    options = nested(answers.Options, "The options of its games.")
    reference = string("The portal's own id for it.", null=True)
    organiser_id = string("The player who made it. Null when its portal did.", null=True)
    class_id = string("The class for which it was made.", null=True)
    invite_code = string("For `POST /v1/tournaments/join`. Null once it has ended.", null=True)
    created_at = time("When it was made.")
    ended_at = time("When it ended.", null=True)
    round = integer("The round being played, or the last. Null before the first.", null=True)
    pairings = many(Pairing, "The tables of every round that counts. On a stream, of the latest.")
    standings = many(Standing, "Best first. Before the start, in order of joining.")
    result = nested(TournamentResult, "Null until it has ended.", null=True)


class TournamentList(Answer):
    items = many(Tournament, "Newest first.")
    next_cursor = string("Send it as `cursor` for the next page. Null on the last.", null=True)


class TournamentSummary(Answer):
    tournament_id = string("The tournament's id.")
    reference = string("Your own id for it.", null=True)
    level = integer("The level of its games.")
    round = integer("The last round that was played.", null=True)
    standings = many(StandingSummary, "Best first.")
    result = nested(TournamentResult, "How it ended.")


class TournamentWebhook(Answer):
    type = word("", "tournament.ended")
    timestamp = time("When it ended.")
    data = nested(TournamentSummary, "The tournament as it ended.")
