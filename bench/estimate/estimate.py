"""estimate PROGRAM [REGEX]: estimates NEON's cycles per value with llvm-mca.

qemu is used only to record which instructions are executed. llvm-mca assumes that every branch is
predicted and every load hits the cache, which flatters the scalar design, whose real cost is its
mispredictions. REGEX picks cases by their names, WORKLOAD/CONTENDER.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from report.results import print_table

WORKLOADS = ("lotsaints", "wide", "mixed32", "full32", "mixed64", "full64")
CONTENDERS = ("design_d", "strtoint", "parse", "scan", "column", "reader")
CPUS = ("neoverse-n1", "neoverse-v2")


def output_of(*command: str | Path, given: str | None = None) -> str:
    result = subprocess.run(command, input=given, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{command[0]} failed:\n{result.stderr[:2000]}")
    return result.stdout


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path
        listing = output_of("llvm-objdump-19", "-d", "--no-show-raw-insn", path)
        self.start, self.stop = (
            int(re.findall(rf"^(\w+) <trace_{end}>:", listing, re.M)[0], 16)
            for end in ("start", "stop")
        )
        self.instructions = {}  # By address. Every branch target is replaced by one label.
        for address, text in re.findall(r"^ +([0-9a-f]+):\s+(.*)$", listing, re.M):
            text = re.sub(r"0x[0-9a-f]+ <.*", "target", re.sub(r"\s+//.*", "", text))
            # llvm-mca charges a call 100 cycles, so calls and returns become plain jumps.
            is_call = re.match(r"(bl|blr|ret)\b", text)
            self.instructions[int(address, 16)] = "b target" if is_call else text

    def own_code(self) -> str:
        """The address ranges for qemu to log. Logging libc too would make the setup
        take minutes.
        """
        symbols = re.findall(
            r"^(\w+) (\w+) [tT] (\S+)", output_of("llvm-nm-19", "-nS", self.path), re.M
        )
        names = [name for _, _, name in symbols]
        ours = [i for i, name in enumerate(names) if re.match("pgint_|trace_|run_|design_", name)]
        first, last = symbols[ours[0]], symbols[ours[-1]]
        ranges = [f"0x{first[0]}..0x{last[0]}", f"0x{last[0]}+0x{last[1]}"]
        ranges += [f"0x{at}+0x{size}" for at, size, name in symbols if "mem" in name]
        return ",".join(ranges)

    def trace(self, *arguments: str) -> tuple[list[str], int]:
        """The instructions executed from trace_start to trace_stop, and the count of
        values parsed.
        """
        is_new = "-one-insn" in output_of("qemu-aarch64", "-h")
        qemu = [
            "qemu-aarch64",
            "-cpu",
            "cortex-a72",
            "-one-insn-per-tb" if is_new else "-singlestep",
        ]
        with tempfile.NamedTemporaryFile("r") as log:
            logging = ["-d", "exec,nochain", "-dfilter", self.own_code(), "-D", log.name]
            output = output_of(*qemu, *logging, self.path, *arguments)
            text = log.read()
        start, stop = (text.index(f"/{at:016x}/") for at in (self.start, self.stop))
        addresses = re.findall(r"\[\w+/(\w+)/", text[start:stop])
        [values] = re.findall(r"traced neon ([1-9]\d*)", output)
        return [self.instructions[int(at, 16)] for at in addresses], int(values)


def cycles(cpu: str, instructions: list[str]) -> int:
    options = ["-mtriple=aarch64", f"-mcpu={cpu}", "-iterations=1", "-all-views=false"]
    assembly = "\n".join(["target:", *instructions, ""])
    report = output_of("llvm-mca-19", *options, "-summary-view", given=assembly)
    return int(re.findall(r"Total Cycles:\s+(\d+)", report)[0])


def main(path: Path, wanted: str = "") -> None:
    os.environ.pop("PGINT_KERNEL", None)
    program, rows = Program(path), []
    for case in ((workload, each) for workload in WORKLOADS for each in CONTENDERS):
        if re.search(wanted, "/".join(case)):
            instructions, values = program.trace(*case)
            totals = [len(instructions), *(cycles(cpu, instructions) for cpu in CPUS)]
            rows.append([" ".join(case), *(f"{total / values:.2f}" for total in totals)])
    print("ESTIMATES by llvm-mca, not measurements: cycles a value, with no mispredicted branch.\n")
    print_table(["neon", "instructions", *CPUS], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
