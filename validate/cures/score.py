"""Holds the first finding of each flawed kernel here against its real cure. Run it from the repository's root.

NAME.wl has the flaw that NAME.cu marks, and NAME_cured.wl has the cure. The cure's speed-up comes from their
records.
"""

import json
import subprocess
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
MARK = "// flaw: "
CLOSE = 0.25


def simulate(name: str, *options: str) -> Any:
    command = ["./wsim", "--mix", str(FOLDER / f"{name}.wl"), "--json", "-", *options]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def recorded_speedup(name: str) -> float:
    records = [FOLDER / f"{name}{ending}.hw.json" for ending in ("", "_cured")]
    flawed, cured = (float(json.loads(record.read_text())["cycles"]) for record in records)
    return flawed / cured


def main() -> None:
    sources = sorted(FOLDER.glob("*.cu"))
    named = close = 0
    print(f"{'kernel':18}{'first finding':21}{'right':7}{'predicted':>9}{'cure':>7}")
    for source in sources:
        lines = source.read_text().splitlines()
        line, flaw = next((n, text.split(MARK)[1]) for n, text in enumerate(lines, 1) if MARK in text)
        result = simulate(source.stem, "--explain")
        finding = result["findings"][0]
        is_right = finding["cause"] == flaw and any(place["line"] == line for place in finding["sources"])
        real = recorded_speedup(source.stem)
        predicted = finding["speedup"] or 1
        named += is_right
        close += abs(predicted / real - 1) <= CLOSE
        print(
            f"{source.stem:18}{finding['cause']:21}{'yes' if is_right else 'NO':7}{predicted:9.2f}{real:7.2f}"
        )
    print(f"Of {len(sources)}, {named} name the flaw and its line, and {close} predict the cure within {CLOSE:.0%}.")


if __name__ == "__main__":
    main()
