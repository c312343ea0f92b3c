"""Running compilers and the programs that they build."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

CONSUMER = Path(__file__).parent / "consumer"
STACK_BOUND = 48 * 1024  # As docs/api.md promises.


def run(*command: str | Path, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> str:
    left_out = ("PGINT_KERNEL", "LD_LIBRARY_PATH")
    whole = {name: value for name, value in os.environ.items() if name not in left_out}
    whole.update(env or {})
    result = subprocess.run(command, capture_output=True, text=True, env=whole, cwd=cwd)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def refusal(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode != 0
    return result.stderr


def check_program(path: Path, env: Mapping[str, str] | None = None) -> str:
    """Returns the kernel that the program used."""
    *results, kernel = run(path, env=env).split()
    assert results == ["00000", "-1234567", "42", "7"]
    return kernel


def stack_taken(folder: Path, *inputs: str | Path) -> int:
    """Links stack.c with `inputs`, and returns the most bytes of stack that any kernel uses."""
    run("cc", CONSUMER / "stack.c", *inputs, "-pthread", "-o", folder / "stack")
    return max(int(run(folder / "stack", env={"PGINT_KERNEL": k})) for k in kernels_of_this_cpu())


def kernels_of_this_cpu() -> list[str]:
    flags = set(Path("/proc/cpuinfo").read_text().split())
    needs = {
        "sse41": {"sse4_1"},
        "avx2": {"avx2", "bmi2"},
        "avx512": {"avx512_vbmi2"},
        "neon": {"asimd"},
    }
    return ["scalar"] + [name for name, needed in needs.items() if needed <= flags]
