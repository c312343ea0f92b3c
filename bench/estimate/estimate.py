"""estimate FOLDER: cycles a value by llvm-mca, from the very instructions that each contender runs.

qemu only tells which those are. llvm-mca takes every branch as predicted and every load as a hit,
so it flatters the scalar design, whose real cost is its mispredictions.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from report.results import print_table

WORKLOADS = ("lotsaints", "wide", "full64")
CONTENDERS = ("design_d", "strtoint", "parse", "scan", "column")


@dataclass(frozen=True)
class Machine:
    name: str
    qemu_cpu: str
    kernel: str
    cpus: tuple[str, ...]
    call_or_return: str  # llvm-mca charges a call 100 cycles, so these become plain jumps.
    jump: str


MACHINES = (
    Machine("aarch64", "cortex-a72", "neon", ("neoverse-n1", "neoverse-v2"), r"bl|blr|ret", "b"),
    Machine(
        "x86_64",
        "Haswell,check=off",
        "avx2",
        ("skylake", "sapphirerapids", "znver4"),
        r"(addr32 )?callq|retq",
        "jmp",
    ),
)


def output_of(*command: str | Path, given: str | None = None) -> str:
    result = subprocess.run(command, input=given, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{command[0]} failed:\n{result.stderr[:2000]}")
    return result.stdout


def disassemble(machine: Machine, program: Path) -> tuple[dict[int, str], int]:
    """Instructions by address, with one label for all targets; and trace_mark's address."""
    listing = output_of("llvm-objdump-19", "-d", "--no-show-raw-insn", program)
    instructions = {}
    for address, text in re.findall(r"^ +([0-9a-f]+):\s+(.*)$", listing, re.M):
        text = re.sub(r"0x[0-9a-f]+ <.*", "target", re.sub(r"\s+(# |//).*", "", text))
        is_call = re.match(rf"({machine.call_or_return})\b", text.replace("\t", " "))
        instructions[int(address, 16)] = f"{machine.jump} target" if is_call else text
    return instructions, int(re.findall(r"^(\w+) <trace_mark>:", listing, re.M)[0], 16)


def trace(machine: Machine, program: Path, mark: int, *arguments: str) -> tuple[list[int], int]:
    """The addresses run between the marks, and the number of values parsed."""
    with tempfile.NamedTemporaryFile("r") as log:
        qemu = [f"qemu-{machine.name}", "-cpu", machine.qemu_cpu]
        one_by_one = (
            "-one-insn-per-tb" if "-one-insn" in output_of(qemu[0], "-h") else "-singlestep"
        )
        logging = [one_by_one, "-d", "exec,nochain", "-D", log.name]
        kernel, values = output_of(*qemu, *logging, program, *arguments).split()
        addresses = [int(line.split("/")[1], 16) for line in log if line.startswith("Trace")]
    if kernel != machine.kernel:
        sys.exit(f"{machine.name} ran the {kernel} kernel")
    first = addresses.index(mark) + 1
    return addresses[first : addresses.index(mark, first)], int(values)


def cycles(machine: Machine, cpu: str, assembly: str) -> int:
    options = [f"-mtriple={machine.name}", f"-mcpu={cpu}", "-iterations=1", "-all-views=false"]
    report = output_of("llvm-mca-19", *options, "-summary-view", given=assembly)
    return int(re.findall(r"Total Cycles:\s+(\d+)", report)[0])


def main(folder: Path) -> None:
    print("ESTIMATES by llvm-mca, not measurements: cycles a value, with no mispredicted branch.")
    for machine in MACHINES:
        program = folder / machine.name / "traced"
        instructions, mark = disassemble(machine, program)
        rows = []
        for workload in WORKLOADS:
            for contender in CONTENDERS:
                addresses, values = trace(machine, program, mark, workload, contender)
                assembly = "\n".join(["target:", *(instructions[at] for at in addresses), ""])
                totals = [len(addresses), *(cycles(machine, cpu, assembly) for cpu in machine.cpus)]
                rows.append([f"{workload} {contender}", *(f"{n / values:.1f}" for n in totals)])
        print()
        print_table([machine.kernel, "instructions", *machine.cpus], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
