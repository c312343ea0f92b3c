"""Planting the faults takes too long for CI, so this only checks that each still fits
the source.
"""

import tomllib
from pathlib import Path

HERE = Path(__file__).parent


def test_each_fault_has_one_place():
    faults = tomllib.loads((HERE / "faults.toml").read_text())
    places = {
        name: (HERE.parents[1] / "src" / fault["in"]).read_text().count(fault["right"])
        for name, fault in faults.items()
    }
    assert places and places == dict.fromkeys(faults, 1)
