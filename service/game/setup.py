"""What is chosen when a game is created, and which choices make a game."""

from collections import Counter
from itertools import chain
from typing import Literal, get_args

from msgspec import Struct

from service.game.cards import Card, Cards
from service.game.levels import LEVELS, Level
from service.game.refusals import InvalidSetup

Difficulty = Literal["easy", "normal", "hard"]
StartWhen = Literal["when_full", "when_ready"]
Skill = Literal["next", "previous", "between", "across_ten", "chameleon"]
SKILLS: tuple[Skill, ...] = get_args(Skill)

POINTS_TO_WIN = range(1, 21)
TURN_SECONDS = range(86_401)
PUBLIC_TURN_SECONDS = range(15, 301)
BOT_DELAY_MS = range(5001)
ROUND_PAUSE_MS = range(15_001)
READY_SECONDS = range(5, 3601)
MAX_DEALS = 50


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    visibility: Literal["private", "public"] = "private"
    points_to_win: int = 1
    #: 0 for an untimed game.
    turn_seconds: int = 60
    bot_delay_ms: int = 600
    declare: Literal["auto", "manual"] = "auto"
    turn_over: Literal["keep_order", "shuffle"] = "keep_order"
    first_leader: Literal["first_seat", "random"] = "first_seat"
    start: StartWhen = "when_full"
    ready_seconds: int = 60
    #: Whether players may ask for hints.
    coach: bool = False
    #: After a round, no bot moves and no clock runs for this long, so that players see its result.
    round_pause_ms: int = 0


class Origin(Struct, frozen=True):
    """Where a table comes from. Rules 1 does not record it, so its store has to remember it."""

    portal_id: str | None = None
    #: Who made the table or asked for the rematch, or the tournament's organiser. Not a portal,
    #: and not the teacher who made a class's tournament.
    creator_id: str | None = None
    quick_play: bool = False
    tournament_id: str | None = None
    group_id: str | None = None
    #: The game that this one follows. Recorded from rules 3.
    rematch_of: str | None = None


class Deal(Struct, frozen=True, forbid_unknown_fields=True):
    """The cards at the start of a round. The stock is listed top card first."""

    hands: tuple[Cards, ...]
    face_up: Card
    stock: Cards


def check_table(level_number: int, players: int) -> Level:
    if (level := LEVELS.get(level_number)) is None:
        raise InvalidSetup("level", "The level must be 1, 2 or 3.")
    if not level.min_players <= players <= level.max_players:
        raise InvalidSetup(
            "players",
            f"Level {level.number} is for {level.min_players} to {level.max_players} players,"
            f" not {players}.",
        )
    return level


def check_options(options: Options) -> None:
    public = options.visibility == "public"
    if public and options.coach:
        raise InvalidSetup("options.coach", "A public table has no hints. Make a private one.")
    limits = {
        "points_to_win": POINTS_TO_WIN,
        "turn_seconds": PUBLIC_TURN_SECONDS if public else TURN_SECONDS,
        "bot_delay_ms": BOT_DELAY_MS,
        "ready_seconds": READY_SECONDS,
        "round_pause_ms": ROUND_PAUSE_MS,
    }
    for name, allowed in limits.items():
        if getattr(options, name) not in allowed:
            raise InvalidSetup(
                f"options.{name}",
                f"At a {options.visibility} table, {name} goes from {allowed[0]} to {allowed[-1]}.",
            )


def check_deals(level: Level, players: int, options: Options, deals: tuple[Deal, ...]) -> None:
    if deals and options.visibility == "public":
        raise InvalidSetup("deals", "A game with scripted deals cannot be public.")
    if len(deals) > MAX_DEALS:
        raise InvalidSetup("deals", f"Script at most {MAX_DEALS} deals.")
    for number, deal in enumerate(deals, start=1):
        if fault := _fault_in(deal, level, players):
            raise InvalidSetup("deals", f"Deal {number} {fault}.")


def check_practice(options: Options, deals: tuple[Deal, ...]) -> None:
    if options.visibility == "public":
        raise InvalidSetup("practice", "A practice game cannot be public.")
    if deals:
        raise InvalidSetup("practice", "Practice makes its own deals. Leave out `deals`.")


def _fault_in(deal: Deal, level: Level, players: int) -> str | None:
    if [len(hand) for hand in deal.hands] != [level.hand_size] * players:
        return f"needs {players} hands of {level.hand_size} cards"
    dealt, deck = Counter(chain(*deal.hands, [deal.face_up], deal.stock)), Counter(level.deck)
    if foreign := [card for card in dealt if card not in deck]:
        return f"holds cards that level {level.number} does not have: {', '.join(foreign)}"
    if repeated := dealt - deck:
        return f"holds these cards more than once: {', '.join(repeated)}"
    if missing := deck - dealt:
        return f"lacks these cards: {', '.join(missing)}"
    return None
