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

import commands
import features
import glass
import measures
import menu
import rates
import tables
from contestants import MAKE_A_MOUSE, stage
from tables import Table, render

Contestant = TypeVar("Contestant")

PEERS = ["sway", "labwc"]
TUNED = ["sway, tuned"]
RATIOS = ["glass", "drag", "costs", "taps", "game", "crowd", "commands"]


def play_rounds(
    measure: Callable[[list[Contestant]], list[measures.Figures]], names: Sequence[Contestant],
    rounds: int,
) -> Table:
    """The median over rounds, each of which starts with another contestant."""
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for first in range(rounds):
        order = [names[(first + turn) % len(names)] for turn in range(len(names))]
        for name, figures in zip(order, measure(order)):
            for figure, value in figures.items():
                samples[figure][str(name)].append(value)
    return {
        figure: {name: statistics.median(values) for name, values in row.items()}
        for figure, row in samples.items()
    }


def take_turns(
    measure: Callable[[Contestant], measures.Figures], names: Sequence[Contestant], rounds: int
) -> Table:
    return play_rounds(lambda order: [measure(name) for name in order], names, rounds)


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


def time_the_glass(cases: list[glass.Case], names: list[str], rounds: int) -> Table:
    table: Table = {}
    for case in cases:
        table |= take_turns(partial(glass.measure, case=case), names, rounds)
    return table


def compare_rates(rounds: int) -> Table:
    table: Table = {}
    for game, driver in product(rates.GAMES, rates.DRIVERS):
        measure = partial(rates.measure, game=game, driver=driver)
        table |= take_turns(measure, ["on", "off"], rounds)
    return table


def third(rounds: int) -> int:
    """For the lesser parts, so that all the ratios take minutes."""
    return max(1, rounds // 3)


def headline(glass_table: Table, drag_table: Table) -> str:
    """The README's table."""
    rows = [["", "Ratio to the better of sway and labwc", "To sway, tuned for that game"]]
    for case in glass.GAMES:
        row = glass_table[f"{case}: median (ms)"]
        rows.append([f"finger to glass, {case}: {row['tapbooth']:.0f} ms",
                     tables.ratio(row, PEERS), tables.ratio(row, TUNED)])
    for title in "CPU per event (µs)", "anonymous memory (KiB)", "start to first window (ms)":
        rows.append([title.partition(" (")[0], tables.ratio(drag_table[title], PEERS), ""])
    return tables.markdown(rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--taps", type=int, default=1000, help="1000 take twelve minutes")
    parser.add_argument("--write", action="store_true", help="put the tables in the manual")
    # Each part's measure, its rivals, and whose ratio to them is wanted.
    parts: dict[str, tuple[Callable[[int], Table], list[str], str]] = {
        "glass": (partial(time_the_glass, glass.GAMES, glass.CONTESTANTS), TUNED, "tapbooth"),
        "costs": (lambda rounds: time_the_glass(glass.COSTS, ["tapbooth", *TUNED], third(rounds)),
                  TUNED, "tapbooth"),
        "drag": (lambda rounds: play_rounds(measures.drag, [*MAKE_A_MOUSE, "cage"], rounds + 2),
                 PEERS, "tapbooth"),
        "taps": (lambda _: take_turns(measures.taps, ["tapbooth"], 1), [], ""),
        "game": (lambda rounds: take_turns(measures.doom_fps, ["tapbooth", "cage"], third(rounds)),
                 ["cage"], "tapbooth"),
        "crowd": (lambda rounds: take_turns(measures.crowd, [1, 10], third(rounds)), ["1"], "10"),
        "commands": (partial(take_turns, commands.cost_us, [10, 512]), ["10"], "512"),
        "rates": (compare_rates, ["off"], "on"),
        "looking": (partial(take_turns, rates.under_a_pan, ["watched", "unwatched"]),
                    ["unwatched"], "watched"),
        "scaling": (partial(take_turns, glass.composing, list(glass.PICTURES)), [], ""),
        "menu": (partial(take_turns, menu.from_cold, ["en", "ja", "ar"]), [], ""),
        "features": (partial(take_turns, features.on_a_screen, list(features.SCREENS)), [], ""),
        "visits": (partial(take_turns, features.visit_reset, list(features.HOMES)), [], ""),
        "pollers": (lambda _: count_taps(options.taps), [], ""),
    }
    parser.add_argument("parts", nargs="*", choices=list(parts), help=f"by default {RATIOS}")
    options = parser.parse_args()

    def show(name: str, text: str) -> None:
        print(f"{name}\n\n{text}", flush=True)
        if options.write:
            tables.write(name, text)

    results = {}
    for part in options.parts or RATIOS:
        measure, rivals, subject = parts[part]
        results[part] = measure(options.rounds)
        show(part, render(results[part], rivals, subject))
        if part in ("glass", "drag") and {"glass", "drag"} <= results.keys():
            show("headline", headline(results["glass"], results["drag"]))


if __name__ == "__main__":
    main()
