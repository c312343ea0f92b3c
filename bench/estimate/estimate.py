"""estimate FOLDER [REGEX]: cycles a value by llvm-mca, from the very instructions that are run.

An emulator only tells which those are. llvm-mca takes every branch as predicted and every load as
a hit, so it flatters the scalar design, whose real cost is its mispredictions. REGEX picks cases
by their names, KERNEL/WORKLOAD/CONTENDER.
"""

import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from proof.icelake.emulate import emulate
from report.results import print_table

WORKLOADS = ("lotsaints", "wide", "mixed32", "full32", "mixed64", "full64")
EVERY_CONTENDER = ("design_d", "strtoint", "parse", "scan", "column", "reader")
X86_CPUS = ("icelake-server", "sapphirerapids", "znver4")
# llvm-mca charges a call 100 cycles, so calls and returns become plain jumps.
JUMPS = {"aarch64": (r"bl|blr|ret", "b"), "x86_64": (r"(addr32 )?callq|retq", "jmp")}


@dataclass(frozen=True)
class Machine:
    kernel: str
    name: str
    qemu_cpu: str | None  # qemu has no AVX-512, so Bochs runs that.
    cpus: tuple[str, ...]
    contenders: tuple[str, ...] = EVERY_CONTENDER


MACHINES = (
    Machine("neon", "aarch64", "cortex-a72", ("neoverse-n1", "neoverse-v2")),
    Machine("avx2", "x86_64", "Haswell,check=off", X86_CPUS),
    Machine("avx512", "x86_64", None, X86_CPUS, ("parse", "column", "reader")),
)


def output_of(*command: str | Path, given: str | None = None) -> str:
    result = subprocess.run(command, input=given, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{command[0]} failed:\n{result.stderr[:2000]}")
    return result.stdout


class Program:
    def __init__(self, machine: Machine, path: Path) -> None:
        self.machine, self.path = machine, path
        listing = output_of("llvm-objdump-19", "-d", "--no-show-raw-insn", path)
        self.start, self.stop = (
            int(re.findall(rf"^(\w+) <trace_{end}>:", listing, re.M)[0], 16)
            for end in ("start", "stop")
        )
        call_or_return, jump = JUMPS[machine.name]
        self.instructions = {}  # By address, with one label for all targets.
        for address, text in re.findall(r"^ +([0-9a-f]+):\s+(.*)$", listing, re.M):
            text = re.sub(r"0x[0-9a-f]+ <.*", "target", re.sub(r"\s+(# |//).*", "", text))
            # The trace has a line for each turn of a "rep", and llvm-mca charges each as a whole.
            text = re.sub(r"^rep\s+stos.*", "movq %rax, (%rdi)", text)
            is_call = re.match(rf"({call_or_return})\b", text.replace("\t", " "))
            self.instructions[int(address, 16)] = f"{jump} target" if is_call else text

    def trace(self, *arguments: str) -> tuple[list[str], int]:
        """The instructions that are run between the marks, and the number of values parsed."""
        tracer = self._under_qemu if self.machine.qemu_cpu else self._under_bochs
        addresses, output = tracer(*arguments)
        [(kernel, values)] = re.findall(r"traced (\w+) ([1-9]\d*)", output)
        if kernel != self.machine.kernel:
            sys.exit(f"{kernel} ran in place of {self.machine.kernel}")
        return [self.instructions[at] for at in addresses], int(values)

    def _under_qemu(self, *arguments: str) -> tuple[list[int], str]:
        """Only the program's own functions are logged, or making its data would take minutes."""
        symbols = re.findall(
            r"^(\w+) (\w+) [tT] (\S+)", output_of("llvm-nm-19", "-nS", self.path), re.M
        )
        names = [name for _, _, name in symbols]
        ours = [i for i, name in enumerate(names) if re.match("pgint_|trace_|run_|design_", name)]
        first, last = symbols[ours[0]], symbols[ours[-1]]
        ranges = [f"0x{first[0]}..0x{last[0]}", f"0x{last[0]}+0x{last[1]}"]
        ranges += [f"0x{at}+0x{size}" for at, size, name in symbols if "mem" in name]
        qemu = [f"qemu-{self.machine.name}", "-cpu", str(self.machine.qemu_cpu)]
        one_by_one = (
            "-one-insn-per-tb" if "-one-insn" in output_of(qemu[0], "-h") else "-singlestep"
        )
        with tempfile.NamedTemporaryFile("r") as log:
            logging = [
                one_by_one,
                "-d",
                "exec,nochain",
                "-dfilter",
                ",".join(ranges),
                "-D",
                log.name,
            ]
            output = output_of(*qemu, *logging, self.path, *arguments)
            text = log.read()
        start, stop = (text.index(f"/{at:016x}/") for at in (self.start, self.stop))
        return [int(at, 16) for at in re.findall(r"\[\w+/(\w+)/", text[start:stop])], output

    def _under_bochs(self, *arguments: str) -> tuple[list[int], str]:
        commands = f"lb {self.start:#x}\nlb {self.stop:#x}\nc\ntrace on\nc\ntrace off\n"
        output = emulate([str(self.path), *arguments], commands)[1].decode(errors="replace")
        return [
            int(at, 16) for at in re.findall(r"^\(0\)\.\[\d+\] \[0x(\w+)\]", output, re.M)
        ], output


def cycles(machine: Machine, cpu: str, instructions: list[str]) -> int:
    options = [f"-mtriple={machine.name}", f"-mcpu={cpu}", "-iterations=1", "-all-views=false"]
    assembly = "\n".join(["target:", *instructions, ""])
    report = output_of("llvm-mca-19", *options, "-summary-view", given=assembly)
    return int(re.findall(r"Total Cycles:\s+(\d+)", report)[0])


def main(folder: Path, wanted: str = "") -> None:
    os.environ.pop("PGINT_KERNEL", None)
    print("ESTIMATES by llvm-mca, not measurements: cycles a value, with no mispredicted branch.")
    for machine in MACHINES:
        every = [(workload, each) for workload in WORKLOADS for each in machine.contenders]
        cases = [case for case in every if re.search(wanted, "/".join([machine.kernel, *case]))]
        if not cases:
            continue
        program, rows = Program(machine, folder / machine.name / "traced"), []
        for case in cases:
            instructions, values = program.trace(*case)
            totals = [cycles(machine, cpu, instructions) for cpu in machine.cpus]
            rows.append(
                [" ".join(case), *(f"{n / values:.2f}" for n in [len(instructions), *totals])]
            )
        print()
        print_table([machine.kernel, "instructions", *machine.cpus], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
