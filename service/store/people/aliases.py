"""The made-up names that strangers get in place of what a guest typed."""
# ruff: noqa: SIM905 (as lists, the words would take a line each)

from collections.abc import Sequence
from itertools import product

_ENGLISH = product(
    """Happy Brave Clever Sunny Speedy Jolly Lucky Bouncy Merry Kind Mighty Magic Cosy Bright
    Gentle Golden Friendly Curious Dancing Singing Smiling Flying Super Starry""".split(),
    """Otter Panda Koala Toucan Zebra Gecko Tiger Fox Owl Lemur Rabbit Dolphin Penguin Lion Puffin
    Falcon Badger Kitten Dragon Pony Robin Llama Turtle Squirrel Hedgehog""".split(),
)
#: Every animal is masculine, so that every adjective agrees with it.
_FRENCH = product(
    """Panda Koala Toucan Zèbre Gecko Tigre Renard Hibou Lapin Dauphin Pingouin Lion Castor Faucon
    Chaton Dragon Poney Lama Écureuil Hérisson Ourson Lynx Colibri Jaguar Pélican""".split(),
    """rigolo malin joyeux rapide futé farceur curieux magique gentil rusé agile câlin poli doré
    rêveur danseur chanteur volant souriant sportif courageux étoilé musicien génial""".split(),
)
_ALIASES = {"en": [*map(" ".join, _ENGLISH)], "fr": [*map(" ".join, _FRENCH)]}


def alias_for(player_id: str, languages: Sequence[str]) -> str:
    """In the first of these languages, such as `fr-CA`, that has any. Ids are random already."""
    wanted = (tag.partition("-")[0].lower() for tag in languages)
    aliases = next((_ALIASES[tag] for tag in wanted if tag in _ALIASES), _ALIASES["en"])
    return aliases[int(player_id, 16) % len(aliases)]
