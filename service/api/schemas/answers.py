"""The shapes of answers. `rendering` builds them directly, for speed; tests hold it to these.

No answer has a closed enum or forbids extra fields, so generated clients survive additions.
"""

from typing import Any, get_args

from marshmallow import INCLUDE, Schema, fields

from service.game import SKILLS, Difficulty, Pile, Status
from service.game.events import EVENT_TYPES, EndReason
from service.game.setup import StartWhen


class Answer(Schema):
    class Meta:
        unknown = INCLUDE


def _field(
    kind: type[fields.Field[Any]],
    description: str,
    *inner: Any,
    null: bool = False,
    required: bool = True,
    **spec: Any,
) -> Any:
    metadata = {"description": description, **spec}
    return kind(*inner, required=required, allow_none=null, metadata=metadata)


def string(description: str, **options: Any) -> Any:
    return _field(fields.String, description, **options)


def integer(description: str, **options: Any) -> Any:
    return _field(fields.Integer, description, **options)


def boolean(description: str, **options: Any) -> Any:
    return _field(fields.Boolean, description, **options)


def time(description: str, **options: Any) -> Any:
    return string(description, format="date-time", **options)


def word(description: str, *values: str, **options: Any) -> Any:
    listed = f"{description} Today one of: {', '.join(values)}."
    return string(listed.strip(), **{"x-extensible-enum": list(values)}, **options)


def nested(schema: type[Schema], description: str, **options: Any) -> Any:
    return _field(fields.Nested, description, schema, **options)


def many(item: type[Schema] | fields.Field[Any], description: str, **options: Any) -> Any:
    inner = item if isinstance(item, fields.Field) else fields.Nested(item)
    return _field(fields.List, description, inner, **options)


def cards(description: str, **options: Any) -> Any:
    return many(fields.String(), description, **options)


def card_lists(description: str, **options: Any) -> Any:
    return many(fields.List(fields.String()), description, **options)


class Permissions(Answer):
    rename = boolean("Change their own name.")
    create_games = boolean("Make tables.")
    public_tables = boolean("Make, see and join public tables.")
    quick_play = boolean("Use quick-play.")
    rematch = boolean("Start a rematch.")
    create_tournaments = boolean("Organise tournaments.")
    leaderboard = boolean("See their own group's leaderboard.")


class Portal(Answer):
    id = string("The portal's id.")
    name = string("As its operator gave it.")
    players_may = nested(Permissions, "What is off answers 403.")
    require_ready = boolean("Tables that players make for two or more humans are `when_ready`.")
    turn_reminder_seconds = integer("When `turn.waiting` is sent, if ever.", null=True)
    retention_days = integer("When ended games and tournaments are deleted, if ever.", null=True)


_ONLINE = "A stream or long poll is open, or a request came in the last 30 seconds."


class Player(Answer):
    id = string("The player's id.")
    name = string("Text chosen by the player. Escape it wherever you show it.")
    alias = string("For a guest: the made-up name that others get at public tables.", null=True)
    external_id = string("The portal's own id for the person.", null=True)
    banned = boolean("A banned player's tokens are refused.")
    group = string("Players meet only their own group. Having none is a group too.", null=True)
    staff = boolean("They read as a teacher does, across their portal.")
    may = nested(Permissions, "What the portal lets them do. Hide the rest.")
    require_ready = boolean("Their portal requires the ready check.")
    online = boolean(_ONLINE)


class PlayerWithToken(Player):
    token = string("Send it as `Authorization: Bearer`. It is shown only once.")
    expires_at = time("When the token expires. A guest's does not.", null=True)


class Level(Answer):
    level = integer("The level's number.")
    min_players = integer("The fewest seats.")
    max_players = integer("The most seats.")
    hand_size = integer("Cards in a hand between turns.")
    runs = many(fields.Integer(), "The length of each run in a winning hand.")
    cards = cards("The whole deck.")
    chameleon_stands_for = many(fields.Integer(), "The numbers that the Chameleon can replace.")
    winning_hands = integer("How many distinct hands win.")


class Options(Answer):
    visibility = word("", "private", "public")
    points_to_win = integer("A round won is a point.")
    turn_seconds = integer("0 for untimed.")
    bot_delay_ms = integer("A bot's pause before its turn.")
    declare = word("Whether players must call Rami themselves.", "auto", "manual")
    turn_over = word("How the discard pile becomes the stock.", "keep_order", "shuffle")
    first_leader = word("", "first_seat", "random")
    start = word("Whether a ready check comes before the deal.", *get_args(StartWhen))
    ready_seconds = integer("How long the ready check lasts.")
    coach = boolean("Players may ask for hints.")
    round_pause_ms = integer("After a round, no bot moves and no clock runs for this long.")


class SeatSummary(Answer):
    seat = integer("Counted from 0.")
    kind = word("", "human", "bot", "open")
    player_id = string("For a human.", null=True)
    external_id = string("Shown only to the portal.", null=True)
    difficulty = word("For a bot.", *get_args(Difficulty), null=True)
    points = integer("Rounds won.")
    out = boolean("The seat has forfeited, and is skipped.")


class Seat(SeatSummary):
    name = string(
        "For a human, unless erased. At a public table, another guest's `alias`. Escape it.",
        null=True,
    )
    hand_size = integer("Cards held.")
    ready = boolean("False for an open seat, and for a player who has yet to say so.")


class Turn(Answer):
    seat = integer("Whose turn it is.")
    phase = word("What they must do.", "draw", "discard")
    number = integer("Counted from 1 in each round.")
    deadline = time("Count down against `Server-Time`. Null when untimed.", null=True)


class Hint(Answer):
    pile = word("Before the draw: where to draw from.", *get_args(Pile), null=True)
    card = string("After the draw: the card to discard.", null=True)
    cards = cards("The run that is the reason, as far as it goes. It may be empty.")
    skills = many(word("", *SKILLS), "What it takes to see it. It may be empty.")


class You(Answer):
    seat = integer("Your seat.")
    hand = cards('In rising order, the Chameleon ("C") last.')
    drawn = string("The card that you drew this turn.", null=True)
    can_draw = many(fields.String(), "The piles that you may draw from now.")
    can_discard = cards("The cards that you may discard now.")
    can_rami = cards("The discards that win. Null under `declare: manual`.", null=True)
    hint = nested(Hint, "Once you have asked for it, and until your move.", null=True)


class LastRound(Answer):
    round = integer("Counted from 1.")
    winner = integer("A seat, or null after a stalemate.", null=True)
    runs = card_lists("The winning hand.", null=True)
    chameleon_as = integer("The number that the Chameleon stood for.", null=True)


class Result(Answer):
    winner = integer("A seat.", null=True)
    reason = word("", *get_args(EndReason))


class Game(Answer):
    id = string("The game's id.")
    version = integer("The number of events in its log.")
    status = word("", *get_args(Status))
    level = integer("See `/v1/levels`.")
    options = nested(Options, "As chosen at creation.")
    scripted = boolean("Its creator chose the cards, or it is for practice.")
    practice = word("The skill that its deals are made for.", *SKILLS, null=True)
    reference = string("The portal's own id for the game.", null=True)
    creator_id = string(
        "The player who made the table, unless its portal or quick-play did.", null=True
    )
    invite_code = string("While waiting, for those seated and the portal.", null=True)
    bots_fill_at = time("When bots take the open seats of a quick-play table.", null=True)
    ready_by = time("During a ready check: when those not ready give up their seats.", null=True)
    tournament_id = string("The tournament that made this game.", null=True)
    rematch_id = string("The game that follows this one. For its players and portal.", null=True)
    rematch_of = string("The game that this one follows.", null=True)
    created_at = time("When the table was made.")
    ended_at = time("When the game ended.", null=True)
    seed_commitment = string("The SHA-256 of the seed that the export reveals.")
    hash = string("The last event's hash: a receipt to hold against the export.")
    round = integer("Counted from 1.", null=True)
    leader = integer("The seat that played first this round.", null=True)
    seats = many(Seat, "In playing order.")
    turn = nested(Turn, "The turn in progress.", null=True)
    stock_size = integer("Cards in the stock.", null=True)
    discard_size = integer("Cards in the discard pile.", null=True)
    discard_top = string("The face-up card.", null=True)
    you = nested(You, "Null for a spectator or a portal.", null=True)
    last_round = nested(LastRound, "How the latest finished round ended.", null=True)
    result = nested(Result, "How the game ended.", null=True)


class MinimalGame(Answer):
    """The answer to a move sent with `Prefer: return=minimal`."""

    version = integer("The game's version after the move.")
    hash = string("The last event's hash.")
    drawn = string("The card that you drew this turn.", null=True)


class WaitingTurn(Answer):
    seat = integer("Whose turn it is.")
    player_id = string("The player in that seat.")
    external_id = string("The portal's own id for them.", null=True)
    deadline = time("Null when untimed.", null=True)


class GameSummary(Answer):
    game_id = string("The game's id.")
    version = integer("The version described.")
    reference = string("The portal's own id for the game.", null=True)
    group = string("The group in which it was made, wherever its players are now.", null=True)
    tournament_id = string("The tournament that made it.", null=True)
    rematch_of = string("The game that it follows.", null=True)
    creator_id = string(
        "The player who made it or its tournament, unless that is a class's. Not a portal.",
        null=True,
    )
    level = integer("See `/v1/levels`.")
    scripted = boolean("Its creator chose the cards, or it is for practice: do not rank it.")
    started_at = time("When the first cards were dealt.", null=True)
    ended_at = time("When the game ended.", null=True)
    seats = many(SeatSummary, "In playing order.")
    last_round = nested(LastRound, "How the latest finished round ended.", null=True)
    result = nested(Result, "How the game ended.", null=True)
    turn = nested(WaitingTurn, "Only in `turn.waiting`.", required=False)


class Webhook(Answer):
    type = word("", "game.started", "round.ended", "game.ended", "turn.waiting")
    timestamp = time("When it happened.")
    data = nested(GameSummary, "The game at that moment.")


class Event(Answer):
    version = integer("Counted from 1, with no gap.")
    type = word("Skip any that you do not know.", *EVENT_TYPES)
    at = time("When it happened.")
    data = _field(fields.Dict, "Its fields depend on `type`. What you may not see yet is null.")
    hash = string("Covers this event and all before it.")


NEXT_CURSOR = "Send it as `cursor` for the next page. Null on the last."


class LevelList(Answer):
    items = many(Level, "In rising order.")
    next_cursor = string(NEXT_CURSOR, null=True)


class Presence(Answer):
    seat = integer("Counted from 0.")
    online = boolean(f"{_ONLINE} A bot always is, and an open seat never.")


class PresenceList(Answer):
    items = many(Presence, "One for each seat.")
    next_cursor = string(NEXT_CURSOR, null=True)


class PlayerList(Answer):
    items = many(Player, "By id. A page that is not the last may still be short.")
    next_cursor = string(NEXT_CURSOR, null=True)


class GameList(Answer):
    items = many(Game, "Newest first. A page that is not the last may still be short.")
    next_cursor = string(NEXT_CURSOR, null=True)


class EventList(Answer):
    items = many(Event, "Oldest first.")
    next_cursor = string(NEXT_CURSOR, null=True)


class ResultList(Answer):
    items = many(GameSummary, "Each ended game once. Empty when you have caught up.")
    next_cursor = string("Keep it, and send it as `cursor` next time.")


class StreamTicket(Answer):
    url = string("The stream's path and ticket, to resolve against the service's address.")
    expires_at = time("The last moment to connect with it.")


class Export(Answer):
    format = integer("The version of the export's format.")
    game_id = string("The game's id.")
    seed = string("32 bytes, in hex.")
    events = many(Event, "The whole log, with nothing hidden.")
    key_id = string("The `kid` of a key in `/v1/signing-keys`.")
    signature = string("Ed25519, over the rest of the document in RFC 8785 form.")


class SigningKey(Answer):
    kty = string("`OKP`.")
    crv = string("`Ed25519`.")
    alg = string("`EdDSA`.")
    use = string("`sig`.")
    kid = string("The key's id.")
    x = string("The public key, in base64url.")


class SigningKeys(Answer):
    keys = many(SigningKey, "The current key and every retired one.")


class Health(Answer):
    status = word("", "ok")


class StoreHealth(Answer):
    durability = word("When Redis writes to disk.", "always", "everysec", "none", "unknown")
    eviction_policy = string("Anything but `noeviction` can lose games.")


class Readiness(Health):
    store = nested(StoreHealth, "The weakest of the Redis primaries.")
    workers = integer("Live workers. With none, bots and clocks stand still.")
    warnings = many(fields.String(), "What an operator should put right.")
