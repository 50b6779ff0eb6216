"""`suggest` against errors planted in four-player Assemble!: python -m benchmarks.suggest"""

import csv
import tempfile
import time
from pathlib import Path

import evenhand
from benchmarks.timing import machine

FROZEN = Path(__file__).with_name("frozen")  # a near-balanced deck, which does not follow edits to the shipped one
THREE = dict.fromkeys(("Bulwark", "Velvet Moth", "Tidecaller"), 6)
TEN = {
    "Captain Meridian": 3, "Field Medic Juno": 4, "Latchkey": 2, "Comet Kid": 4, "Abacus": 3, "Bramblejack": 5,
    "Firefly": 3, "Jack of Trades": 2, "Headline": 3, "Cold Case": 4,
}  # fmt: skip


def mend(planted, most_edits):
    with tempfile.TemporaryDirectory() as folder, (FROZEN / "heroes.csv").open(encoding="utf-8") as file:
        points = {row["name"]: int(row["points"]) for row in csv.DictReader(file)}
        edits = {f"sheets.{name}.file": FROZEN / f"{name}.csv" for name in ("heroes", "teams")}
        edits |= {f"heroes.{name}.points": points[name] + more for name, more in planted.items()}
        start = time.perf_counter()
        result = evenhand.suggest(
            "assemble", "heroes.*.points=0..12", max_edits=most_edits, players=4, edits=edits, out=folder, workers=2
        )
        seconds, made = time.perf_counter() - start, result.summary()["edits"]
        lowered = {edit["key"].split(".")[1] for edit in made if edit["to"] < edit["from"]} & set(planted)
        spread = result.table("steps")["spread_of_effects"] * 100
    print(f"{len(planted)} planted errors: {len(made)} edits lower {len(lowered)} of them, in {seconds:.0f} seconds.")
    print(f"  The standard deviation of effects, on fresh deals, goes from {spread[0]:.2f} to {spread[-1]:.2f}.")
    print("  " + "; ".join(f"{edit['key']} {edit['from']} to {edit['to']}" for edit in made), flush=True)


if __name__ == "__main__":
    print(machine())
    mend(THREE, 5)
    mend(TEN, 10)
