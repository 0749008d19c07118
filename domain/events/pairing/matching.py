"""The matching beneath a Dutch pairing, by the compiled solver of bbpPairings that py4swiss carries.

gacrux asks networkx, which for a bracket of a hundred players can take from seconds to half a minute.
"""

from typing import Any

from networkx import Graph as Graph
from py4swiss.dynamicuint import DynamicUint
from py4swiss.matching_computer import ComputerDutchOptimality

WORD_BITS = 64
SPARE_BITS = 2
"""The solver needs these above its heaviest edge."""


def min_weight_matching(graph: Any) -> set[tuple[int, int]]:
    """As networkx's: the lightest of the matchings that have the most pairs."""
    nodes, edges = list(graph), list(graph.edges(data="weight"))
    if not edges:
        return set()
    lightest, heaviest = (pick(weight for *_, weight in edges) for pick in (min, max))
    # The solver finds the heaviest. One more pair must outweigh any saving on the others.
    ceiling = heaviest + 1 + (heaviest - lightest) * len(nodes)
    bits = (ceiling - lightest).bit_length()
    limit = DynamicUint(1)
    limit.shift_grow(bits + SPARE_BITS)
    limit >>= SPARE_BITS
    solver, index = ComputerDutchOptimality(len(nodes), limit), {node: at for at, node in enumerate(nodes)}
    for _ in nodes:
        solver.add_vertex()
    for one, other, weight in edges:
        wide = limit & 0
        for shift in range(bits - bits % WORD_BITS, -1, -WORD_BITS):
            wide <<= WORD_BITS
            wide |= (ceiling - weight) >> shift & (1 << WORD_BITS) - 1
        solver.set_edge_weight(index[one], index[other], wide)
    solver.compute_matching()
    return {(nodes[one], nodes[other]) for one, other in enumerate(solver.get_matching()) if one < other}
