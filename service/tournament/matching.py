"""Splitting a ranked field into the cheapest pairs, with networkx's blossom algorithm."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

#: The better ranked comes first.
Pair = tuple[str, str]
Cost = Callable[[str, str], int]

#: The algorithm's time grows with the cube of the field. So a field of twice this size or more
#: is matched in sections of neighbours in rank, which is where the cheap pairs are.
SECTION = 32


def cheapest_pairs(
    field: Sequence[str], cost: Cost, *, too_costly: int, look_ahead: bool
) -> list[Pair]:
    """Pairs that cost `too_costly` or more are used only if the field cannot be paired without.

    With `look_ahead`, a small field also avoids pairs that would force such a one next time.
    """
    if len(field) >= 2 * SECTION:
        pairs = _by_section(field, cost, too_costly)
    else:
        costs = _costs(field, cost)
        pairs = _match(costs)
        if look_ahead:
            pairs = _avoiding_a_dead_end(pairs, costs, too_costly)
    return sorted(pairs, key=lambda pair: field.index(pair[0]))


def _by_section(field: Sequence[str], cost: Cost, too_costly: int) -> list[Pair]:
    """A section that cannot avoid a pair that is too costly is widened, up to the whole field."""
    size = SECTION
    while True:
        # The last section takes the remainder, so that none is small.
        starts = range(0, max(1, len(field) - size + 1), size)
        ends = [*starts[1:], len(field)]
        sections = [field[start:end] for start, end in zip(starts, ends, strict=True)]
        pairs = [pair for section in sections for pair in _match(_costs(section, cost))]
        if len(sections) == 1 or all(cost(*pair) < too_costly for pair in pairs):
            return pairs
        size *= 2


def _avoiding_a_dead_end(best: list[Pair], costs: dict[Pair, int], too_costly: int) -> list[Pair]:
    """Six players show the need: three careless rounds can leave two triangles still to meet."""
    allowed = {pair: cost for pair, cost in costs.items() if cost < too_costly}

    def leaves_a_way(pairs: list[Pair]) -> bool:
        return len(pairs) == len(best) == len(_match(dict.fromkeys(_without(allowed, pairs), 0)))

    if any(pair not in allowed for pair in best) or leaves_a_way(best):
        return best
    others = (_match(_without(allowed, [pair])) for pair in best)
    ways = filter(leaves_a_way, others)
    return min(ways, key=lambda pairs: sum(map(costs.__getitem__, pairs)), default=best)


def _costs(field: Sequence[str], cost: Cost) -> dict[Pair, int]:
    return {pair: cost(*pair) for pair in combinations(field, 2)}


def _without(costs: dict[Pair, int], pairs: Iterable[Pair]) -> dict[Pair, int]:
    unwanted = set(pairs)
    return {pair: cost for pair, cost in costs.items() if pair not in unwanted}


def _match(costs: dict[Pair, int]) -> list[Pair]:
    """As many pairs as there can be, and of those the cheapest."""
    # Imported here because it is slow to load, and only workers come this far.
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    matching = networkx.min_weight_matching(graph)
    return sorted(
        (one, other) if (one, other) in costs else (other, one) for one, other in matching
    )
