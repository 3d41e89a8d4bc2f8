"""Measures tapbooth against its peers, taking turns in one run. docs/performance.md explains."""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import product
from typing import TypeVar

import glass
import measures
import rates
from contestants import MAKE_A_MOUSE, stage

Contestant = TypeVar("Contestant")
Table = dict[str, dict[str, float]]


def take_turns(
    measure: Callable[[Contestant], measures.Figures], names: Sequence[Contestant], rounds: int
) -> Table:
    """The median over rounds, each of which starts with another contestant."""
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for turn in range(rounds * len(names)):
        name = names[(turn + turn // len(names)) % len(names)]
        for figure, value in measure(name).items():
            samples[figure][str(name)].append(value)
    return {
        figure: {name: statistics.median(values) for name, values in row.items()}
        for figure, row in samples.items()
    }


def count_taps(count: int) -> Table:
    """All at once, since they spend their time waiting."""
    with ExitStack() as stack:
        stages = {
            (fps, name): stack.enter_context(stage(name, fps, size=(640, 360)))
            for fps in (10, 30, 60) for name in MAKE_A_MOUSE
        }
        with ThreadPoolExecutor(len(stages)) as pool:
            seen = {key: pool.submit(measures.instant_taps_seen, on, key[0], count)
                    for key, on in stages.items()}
    table: Table = defaultdict(dict)
    for (fps, name), future in seen.items():
        table[f"of {count} instant taps, seen at {fps} fps"][name] = future.result()
    return table


def time_the_glass(rounds: int) -> Table:
    table: Table = {}
    for case in glass.CASES:
        table |= take_turns(partial(glass.measure, case=case), glass.CONTESTANTS, rounds)
    return table


def compare_rates(rounds: int) -> Table:
    table: Table = {}
    for game, driver in product(rates.GAMES, rates.DRIVERS):
        measure = partial(rates.measure, game=game, driver=driver)
        table |= take_turns(measure, ["on", "off"], rounds)
    return table


def show(table: Table, rivals: Sequence[str] = (), subject: str = "tapbooth") -> None:
    """The ratio is of the subject to the lowest of its rivals."""
    names = list(next(iter(table.values())))
    print("| |", " | ".join(names), "| ratio |" if rivals else "|")
    print("|---" * (len(names) + 1 + bool(rivals)) + "|")
    for figure, row in table.items():
        cells = [f"{row[name]:.4g}" for name in names]
        if rivals:
            best = min(row[name] for name in rivals)
            cells.append(f"{row[subject] / best:.2f}" if best else "")
        print("|", figure, "|", " | ".join(cells), "|", flush=True)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--taps", type=int, default=1000, help="1000 take twelve minutes")
    parts = {
        "glass": lambda: show(time_the_glass(options.rounds), ["sway, tuned"]),
        "rates": lambda: show(compare_rates(options.rounds), ["off"], "on"),
        "scaling": lambda: show(take_turns(glass.composing, list(glass.PICTURES), options.rounds)),
        "drag": lambda: show(
            take_turns(measures.drag, [*MAKE_A_MOUSE, "cage", "floor"], options.rounds),
            ["sway", "labwc"]),
        "taps": lambda: show(take_turns(measures.taps, ["tapbooth"], 1)),
        "game": lambda: show(
            take_turns(measures.doom_fps, ["tapbooth", "cage"], options.rounds), ["cage"]),
        "crowd": lambda: show(take_turns(measures.crowd, [1, 10], options.rounds), ["1"], "10"),
        "pollers": lambda: show(count_taps(options.taps)),
    }
    parser.add_argument("parts", nargs="*", choices=list(parts))
    options = parser.parse_args()
    for part in options.parts or parts:
        parts[part]()


if __name__ == "__main__":
    main()
