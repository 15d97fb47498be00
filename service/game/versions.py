"""The versions of the rules. A game is created under one, and keeps it for ever.

An event's hash covers its fields, so a released row must never change. What is new goes in a new
row, and a field that a game's row does not list is written only when it is not at its default.
"""

from typing import NamedTuple

from msgspec.structs import asdict

from service.game.setup import Options

#: The bots that new games record. Audits replay them, so stronger bots need a new number.
BOTS_VERSION = 1


class Rules(NamedTuple):
    #: The options that `created` always holds.
    options: tuple[str, ...]
    #: The fields that `created` always holds, beside those that have no default.
    created: tuple[str, ...] = ()


_RULES_1 = Rules(
    options=(
        *("visibility", "points_to_win", "turn_seconds", "bot_delay_ms"),
        *("declare", "turn_over", "first_leader"),
    )
)
_RULES_2 = Rules(
    options=(*_RULES_1.options, "start", "ready_seconds"),
    created=("bots_version", "portal_id", "creator_id", "quick_play", "tournament_id", "group_id"),
)
_RULES_3 = Rules(
    options=(*_RULES_2.options, "coach", "round_pause_ms"),
    created=(*_RULES_2.created, "rematch_of", "practice"),
)

RULES = {1: _RULES_1, 2: _RULES_2, 3: _RULES_3}
#: The newest, in which every new game is written.
RULES_VERSION = max(RULES)

_DEFAULTS = asdict(Options())


def chosen(options: Options) -> set[str]:
    """The names of the options that are not at their defaults."""
    return {name for name, default in _DEFAULTS.items() if getattr(options, name) != default}


def can_express(version: int, options: Options) -> bool:
    """Whether a game with these options can have been written in that version."""
    if version == 2 and options.start != "when_ready":
        return False  # Its release wrote such a game in version 1.
    return version in RULES and chosen(options).issubset(RULES[version].options)
