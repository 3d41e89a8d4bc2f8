"""Figures as Markdown tables, and their places in the manual."""

import re
from collections.abc import Sequence

from harness.paths import PROJECT

Table = dict[str, dict[str, float]]

PAGES = [PROJECT / "docs/performance.md", PROJECT / "README.md"]


def markdown(rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in rows]
    return "".join([lines[0], "|---" * len(rows[0]) + "|\n", *lines[1:]])


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def ratio(row: dict[str, float], rivals: Sequence[str], subject: str = "tapbooth") -> str:
    """To the lowest of the rivals."""
    best = min(row[name] for name in rivals)
    return f"{row[subject] / best:.2f}" if best else ""


def render(table: Table, rivals: Sequence[str] = (), subject: str = "tapbooth") -> str:
    names = list(next(iter(table.values())))
    rows = [["", *names, *(["ratio"] if rivals else [])]]
    for title, row in table.items():
        ratios = ["" if "%" in title else ratio(row, rivals, subject)] if rivals else []
        rows.append([title, *(figure(row[name]) for name in names), *ratios])
    return markdown(rows)


def write(name: str, text: str) -> None:
    """Replaces what stands between <!-- bench NAME --> and the next <!-- end -->."""
    place = re.compile(f"(<!-- bench {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    for page in PAGES:
        filled = place.sub(lambda found: f"{found[1]}\n{text}\n{found[2]}", page.read_text())
        page.write_text(filled)
