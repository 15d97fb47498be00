"""Request bodies and query strings."""

from typing import Any, get_args

from marshmallow import RAISE, Schema, ValidationError, fields, validates_schema

from service import ids
from service.api.schemas.fields import (
    BoundedList,
    CardField,
    Moment,
    NameField,
    about,
    choice,
    player_id,
    shaped,
    switch,
    text,
    whole_number,
)
from service.game import ALL_CARDS, Difficulty, Pile, Status, setup

LEVEL = range(1, 4)
PLAYERS = range(2, 5)
SEAT = range(4)
VERSION = range(2**31)
TOKEN_SECONDS = range(1, 366 * 86_400 + 1)

_MOST_FIELDS = 30
_START = get_args(setup.StartWhen)
_GROUP = "Portals only. Such as a class: players meet only their own group. Empty for none."


class Request(Schema):
    error_messages = {  # noqa: RUF012
        "unknown": "Unknown field. Check its spelling, or leave it out.",
        "type": "Send a JSON object.",
    }

    class Meta:
        unknown = RAISE

    def load(self, data: Any, **options: Any) -> Any:
        # Each unknown field costs an error message, so a crowd of them is refused unread.
        if isinstance(data, dict) and len(data) > _MOST_FIELDS:
            raise ValidationError(f"This has over {_MOST_FIELDS} fields, more than any request.")
        return super().load(data, **options)


class NewPlayer(Request):
    name = NameField(**about("Shown to other players.", required=True))
    recovery_secret = text(
        32,
        200,
        **about("Guests only. Long and random: sending it again gives the same player."),
    )
    external_id = text(
        1, 200, **about("Portals only. Your id for the person: it gives the same player again.")
    )
    expires_in = whole_number(
        TOKEN_SECONDS, **about("Portals only. The token's life in seconds. A day by default.")
    )
    group = text(0, 200, **about(f"{_GROUP} Left out, it stays as it is."))


class PlayerChange(Request):
    name = NameField(**about("The new name."))
    banned = switch("Portals only. A ban forfeits the player's live seats.")
    group = text(0, 200, **about(_GROUP))
    staff = switch("Portals only. They read as a teacher does, across the portal.")
    class_id = shaped(
        ids.ID_PATTERN,
        "Send the `id` of one of your classes.",
        **about("For a guest who teaches: move your pupil to this class of yours."),
    )


class NewToken(Request):
    recovery_secret = text(32, 200, **about("As sent when the guest was made.", required=True))


class PermissionsChange(Request):
    rename = switch("Change their own name.")
    create_games = switch("Make tables.")
    public_tables = switch("Make, see and join public tables.")
    quick_play = switch("Use quick-play.")
    rematch = switch("Start a rematch.")
    create_tournaments = switch("Organise tournaments.")
    leaderboard = switch("See their own group's leaderboard.")


class PortalChange(Request):
    players_may = fields.Nested(PermissionsChange, **about("What is off answers 403."))
    require_ready = switch("Tables that players make for two or more humans are `when_ready`.")
    turn_reminder_seconds = whole_number(
        range(30 * 86_400 + 1),
        **about("Send `turn.waiting` when a player's turn has been open this long. 0 for never."),
    )
    retention_days = whole_number(
        range(36_501), **about("Delete ended games and tournaments after this long. 0 for never.")
    )


class NewOptions(Request):
    visibility = choice(
        ["private", "public"],
        **about("Public tables are listed, and anyone may join or watch. Default: private."),
    )
    points_to_win = whole_number(setup.POINTS_TO_WIN, **about("Default: 1."))
    turn_seconds = whole_number(
        setup.TURN_SECONDS, **about("0 for untimed; 15 to 300 at a public table. Default: 60.")
    )
    bot_delay_ms = whole_number(setup.BOT_DELAY_MS, **about("A bot's pause. Default: 600."))
    declare = choice(
        ["auto", "manual"], **about("With manual, players must call Rami. Default: auto.")
    )
    turn_over = choice(
        ["keep_order", "shuffle"],
        **about("How the discard pile becomes the new stock. Default: keep_order."),
    )
    first_leader = choice(
        ["first_seat", "random"], **about("Always random at a public table. Default: first_seat.")
    )
    start = choice(
        _START,
        **about("With when_ready, a full table waits for every player. Default: when_full."),
    )
    ready_seconds = whole_number(
        setup.READY_SECONDS, **about("How long players have to be ready. Default: 60.")
    )
    coach = switch("Allows hints. Not at a public table. Default: false.")
    round_pause_ms = whole_number(
        setup.ROUND_PAUSE_MS,
        **about("After a round, no bot moves and no clock runs for this long. Default: 0."),
    )


def _cards(**options: Any) -> BoundedList:
    return BoundedList(CardField(), len(ALL_CARDS), **options)


class NewDeal(Request):
    hands = BoundedList(_cards(), len(SEAT), **about("One for each seat.", required=True))
    face_up = CardField(**about("Starts the discard pile.", required=True))
    stock = _cards(**about("All other cards, top card first.", required=True))


class NewGame(Request):
    level = whole_number(LEVEL, **about("See `/v1/levels`.", required=True))
    players = whole_number(
        PLAYERS, **about("Seats, bots included. Default: as many as are named, and at least 2.")
    )
    bots = BoundedList(
        choice(get_args(Difficulty)), len(SEAT), **about("They take the last seats.")
    )
    options = fields.Nested(NewOptions, **about("House rules and timing."))
    deals = BoundedList(
        fields.Nested(NewDeal),
        setup.MAX_DEALS,
        **about("Fixes the first rounds' cards, for lessons and tests. The game is private."),
    )
    practice = choice(
        [*setup.SKILLS, "any"],
        **about("Each round's first draw turns on this skill. any: the weakest or least known."),
    )
    player_ids = BoundedList(player_id(), len(SEAT), **about("Portals only. Seated in this order."))
    reference = text(1, 200, **about("Portals only. Your id for the game. No personal data."))


_KNOWS_THE_CHECK = "when_ready: this client says ready itself. If not, online is ready."


class QuickPlay(Request):
    level = whole_number(LEVEL, **about("See `/v1/levels`.", required=True))
    players = whole_number(PLAYERS, **about("Seats at the table. Default: 2."))
    start = choice(_START, **about(_KNOWS_THE_CHECK))


class JoinRequest(Request):
    start = choice(_START, **about(_KNOWS_THE_CHECK))


class RematchRequest(Request):
    start = choice(
        _START, **about("when_ready: this client says ready itself. Otherwise asking is its yes.")
    )


class Change(Request):
    expected_version = whole_number(
        VERSION, **about("Refuse with `version_conflict` unless the game is at this version.")
    )


class StartRequest(Change):
    fill_with = choice(get_args(Difficulty), **about("For the open seats. Default: normal."))


class ReadyRequest(Change):
    entropy = shaped(
        "[0-9a-fA-F]{64}",
        "Send 64 hex digits.",
        **about("Fresh and random. The deal follows from it, so the server cannot pick the cards."),
    )


class DrawRequest(Change):
    pile = choice(get_args(Pile), **about("Where to take the top card from.", required=True))


class DiscardRequest(Change):
    card = CardField(**about("A card in your hand.", required=True))


class Nothing(Request):
    pass


def in_query(description: str) -> dict[str, Any]:
    return {"metadata": {"description": description}}


def number_in_query(allowed: range, description: str, **options: Any) -> fields.Integer:
    return whole_number(allowed, strict=False, **in_query(description), **options)


BAD_CURSOR = "Send the `next_cursor` of the previous page, as it is."


class PeriodQuery(Request):
    @validates_schema
    def _check_the_period(self, query: dict[str, Any], **_: Any) -> None:
        if "since" in query and query["since"] > query.get("until", query["since"]):
            raise ValidationError("Send a time that is not before `since`.", "until")


class GamesQuery(PeriodQuery):
    status = choice(get_args(Status), **in_query("Only games with this status."))
    level = number_in_query(LEVEL, "Only games of this level.")
    player_id = shaped(
        f"(me|{ids.ID_PATTERN})",
        "Send a player's id, or `me`.",
        **in_query("Only games of this player, or of `me`."),
    )
    limit = number_in_query(range(1, 101), "The most games on a page.", load_default=20)
    cursor = shaped(f"[0-9a-f]{{12}}{ids.ID_PATTERN}", BAD_CURSOR, **in_query(BAD_CURSOR))
    reference = text(1, 200, **in_query("Portals only. Only games with this `reference`."))
    group = text(1, 200, **in_query("Not for pupils. Only games that were made in this group."))
    visibility = choice(["private", "public"], **in_query("Only games with this visibility."))
    since = Moment("Only games made at or after this time.")
    until = Moment("Only games made before this time.")


class LevelsQuery(Request):
    limit = number_in_query(range(1, 101), "The most levels on a page.", load_default=100)
    cursor = shaped("[0-9]", BAD_CURSOR, **in_query(BAD_CURSOR))


class PlayersQuery(Request):
    external_id = text(1, 200, **in_query("Only the player with this id of yours."))
    group = text(1, 200, **in_query("Only the players of this group."))
    limit = number_in_query(range(1, 101), "The most players on a page.", load_default=100)
    cursor = shaped(ids.ID_PATTERN, BAD_CURSOR, **in_query(BAD_CURSOR))


class ResultsQuery(Request):
    limit = number_in_query(range(1, 101), "The most results on a page.", load_default=100)
    cursor = shaped("[0-9]{1,16}", BAD_CURSOR, **in_query(BAD_CURSOR))


class ViewerQuery(Request):
    as_seat = number_in_query(
        SEAT, "Look through this seat's eyes. Portals, or teachers after the end."
    )


class GameQuery(ViewerQuery):
    at = number_in_query(VERSION[1:], "A past version: the game as you saw it then.")


class EventsQuery(ViewerQuery):
    after = number_in_query(VERSION, "Only events after this version.", load_default=0)
    wait = number_in_query(range(31), "Seconds to wait if there are none yet.", load_default=0)
    limit = number_in_query(range(1, 1001), "The most events on a page.", load_default=1000)
    cursor = shaped("[0-9]{1,9}", BAD_CURSOR, **in_query(f"{BAD_CURSOR} It replaces `after`."))


_TICKET = "From `stream-tickets`, in place of `Authorization`."


class TicketQuery(Request):
    ticket = fields.String(**in_query(_TICKET))


class StreamQuery(Request):
    after = number_in_query(
        VERSION, "Only events after this version. `Last-Event-ID` replaces it.", load_default=0
    )
    include = choice(
        ["game", "presence", "game,presence", "presence,game"],
        **in_query("Also send the Game after each batch, or who is online when that changes."),
    )
    ticket = fields.String(**in_query(_TICKET))
