"""The pictures by which children who cannot read find themselves."""

from collections.abc import Iterable, Mapping

#: Emoji of Unicode 6.0 (2010), each one code point, so that the oldest tablet can draw them. None
#: is an animal that children call each other. The first ones, which every class uses, differ most.
PICTURES = (
    *"🐱🚀🍎🐸⚽🌻🐘🚂🍌🐝🎈🌈🐧🚗🍓🐢👑🌙🐟🎸",
    *"🐰⛵🍉🐞🎁🌵🐼🚲🍦⭐🐶🚁🍇🐙🔑🍀🐴🚜🍍🐬",
    *"🏠⛄🐯🎨🍄🐥🔔🌴🐨🍒📚🐑🎂🌍🐍🌽💎🐫🍕👓",
)
MOST_PUPILS = len(PICTURES)


def with_pictures(pictures: Mapping[str, str], player_ids: Iterable[str]) -> dict[str, str]:
    """Those that were given, and a free one for each newcomer while there are any."""
    newcomers = [id for id in player_ids if id not in pictures]
    free = [picture for picture in PICTURES if picture not in pictures.values()]
    return {**pictures, **dict(zip(newcomers, free, strict=False))}
