"""chart RESULT.json CHART.svg: a panel of bars for each of four workloads."""

import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path

from report.results import Results

WORKLOADS = ("lotsaints", "wide", "mixed32", "full64")
INK, FAINT, RIVAL, OURS = "#1f2328", "#59636e", "#b6bec8", "#336791"
LABEL_WIDTH, PANEL_WIDTH, BAR_ROOM, ROW_HEIGHT, TOP = 150, 180, 125, 23, 84


def text(x: float, y: float, content: str, style: str = "", fill: str = INK) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{fill}" {style}>{escape(content)}</text>'


def labels(results: Results) -> dict[str, str]:
    every = {
        "postgres": "PostgreSQL 18",
        "from_chars": "std::from_chars",
        "abseil": "absl::SimpleAtoi",
        "fast_float": "fast_float 8",
        f"strtoint.{results.kernel}": "pgint_strtoint",
        f"scan.{results.kernel}": "pgint_scan",
        f"parse.{results.kernel}": "pgint_parse",
        f"column.{results.kernel}": "pgint_column",
    }
    ran = results.contenders("values", WORKLOADS[0])
    return {name: label for name, label in every.items() if name in ran}


def panel(results: Results, workload: str, left: int) -> Iterator[str]:
    timings = results.contenders("values", workload)
    times = {name: timings[name].ns for name in labels(results)}
    yield text(left, TOP - 10, workload, 'font-weight="600"')
    for row, (name, ns) in enumerate(times.items()):
        y, width = TOP + row * ROW_HEIGHT, BAR_ROOM * ns / max(times.values())
        fill = OURS if "." in name else RIVAL
        yield f'<rect x="{left}" y="{y}" width="{width:.1f}" height="16" fill="{fill}"/>'
        yield text(left + width + 5, y + 12, f"{ns:.1f}")


def main(source: Path, target: Path) -> None:
    results = Results.load(source)
    names = labels(results)
    width = LABEL_WIDTH + len(WORKLOADS) * PANEL_WIDTH
    height = TOP + len(names) * ROW_HEIGHT + 12
    setting = f"{results.cpu}, {results.compiler}, {results.kernel} kernel"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img"'
        ' font-family="Helvetica, Arial, sans-serif" font-size="13">',
        f'<rect width="{width}" height="{height}" rx="6" fill="white"/>',
        text(16, 26, "Nanoseconds a value: shorter is better", 'font-size="16" font-weight="600"'),
        text(16, 45, f"{setting}. Each panel has its own scale.", fill=FAINT),
    ]
    for row, label in enumerate(names.values()):
        parts.append(
            text(LABEL_WIDTH - 12, TOP + row * ROW_HEIGHT + 12, label, 'text-anchor="end"')
        )
    for index, workload in enumerate(WORKLOADS):
        parts += panel(results, workload, LABEL_WIDTH + index * PANEL_WIDTH)
    target.write_text("\n".join([*parts, "</svg>", ""]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
