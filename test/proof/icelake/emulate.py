"""emulate.py PROGRAM [ARG...]: runs a static program on Bochs's Ice Lake, which has AVX-512 VBMI2.

The program gets its arguments, the PGINT_* variables, 1 GiB, anonymous mmap, mprotect and output
(stdout and stderr as one), but no files, threads or clock. Its exit status is passed on: a stray
access gives 139, and an illegal instruction 132. Booting Linux would take too long, so rom.S and
runtime.c stand in for it.
"""

import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
# These addresses must match rom.S and runtime.c.
BASE, ARGUMENTS, HANDOVER, TABLES, STACK = 0x100000, 0x1FE000, 0x1FF000, 0x200000, 128 << 20
PAGE, PROGRAM_START, PRESENT_AND_WRITABLE = 4096, 0x400000, 3
CONFIG = f"""megs: 1024
romimage: file=rom
optramimage1: file=ram, address={BASE:#x}
cpu: model=corei7_icelake_u, reset_on_triple_fault=0
display_library: term
port_e9_hack: enabled=1
log: log
panic: action=fatal
speaker: enabled=0
sound: driver=dummy
floppya: type=1_44
boot: floppy
"""


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}Q", *values)


def assemble(source: str, out: Path, *flags: str) -> bytes:
    script = out.with_suffix(".ld")
    sections = "*(.text.first) *(.text* .rodata* .data* .bss*)"
    script.write_text(f"SECTIONS {{ . = {BASE}; .all : {{ {sections} }} /DISCARD/ : {{ *(*) }} }}")
    bare = ["-nostdlib", "-static", "-fno-pie", "-no-pie", "-Wl,--oformat=binary,--build-id=none"]
    subprocess.run(["gcc", *bare, "-T", script, *flags, HERE / source, "-o", out], check=True)
    return out.read_bytes()


def page_tables() -> bytes:
    """Identity-maps as much memory as the page tables that fit below the program can cover."""
    count = (PROGRAM_START - TABLES) // PAGE - 3
    levels = [[TABLES + PAGE], [TABLES + 2 * PAGE], [TABLES + (3 + i) * PAGE for i in range(count)]]
    upper = [words(*(at | PRESENT_AND_WRITABLE for at in level)) for level in levels]
    pages = words(0, *(page * PAGE | PRESENT_AND_WRITABLE for page in range(1, 512 * count)))
    return b"".join(level.ljust(PAGE, b"\0") for level in upper) + pages


def load_program(arguments: list[str]) -> dict[int, bytes]:
    """Maps addresses to contents: the ELF segments, the argument strings, and the initial stack."""
    elf = Path(arguments[0]).read_bytes()
    kind, entry, headers, count = struct.unpack_from("<16xH6xQQ16xH", elf)
    segments = [struct.unpack_from("<I4xQQ8xQQ", elf, headers + 56 * i) for i in range(count)]
    executable, load, interpreter = 2, 1, 3
    if kind != executable or any(segment[0] == interpreter for segment in segments):
        sys.exit("link the program with -static")
    loads = [segment[1:] for segment in segments if segment[0] == load]
    if max(address + size for _, address, _, size in loads) > STACK - (8 << 20):
        sys.exit("the program's static data must stay under 110 MiB")

    strings, stack = bytearray(16), [len(arguments)]
    variables = [f"{k}={v}" for k, v in os.environ.items() if k.startswith("PGINT_")]
    for group in arguments, [*variables, "MALLOC_MMAP_MAX_=0"]:
        for text in group:
            stack.append(ARGUMENTS + len(strings))
            strings += os.fsencode(text) + b"\0"
        stack.append(0)
    # AT_PHDR, AT_PHENT, AT_PHNUM, AT_PAGESZ, AT_RANDOM and AT_NULL.
    stack += [3, loads[0][1] + headers, 4, 56, 5, count, 6, PAGE, 25, ARGUMENTS, 0, 0]
    parts = {address: elf[offset : offset + size] for offset, address, size, _ in loads}
    return parts | {ARGUMENTS: bytes(strings), HANDOVER: words(entry, STACK - PAGE, *stack)}


def emulate(arguments: list[str]) -> tuple[int, bytes]:
    """The exit status and the output."""
    parts = load_program(arguments) | {TABLES: page_tables()}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        assemble("rom.S", folder / "rom")
        freestanding = ["-O1", "-ffreestanding", "-mgeneral-regs-only", "-fno-stack-protector"]
        parts[BASE] = assemble("runtime.c", folder / "runtime", *freestanding)
        with (folder / "ram").open("wb") as ram:
            for address, content in parts.items():
                ram.seek(address - BASE)
                ram.write(content)
        (folder / "rc").write_text(CONFIG)
        (folder / "commands").write_text("continue\nquit\n")
        bochs = subprocess.run(
            ["setpriv", "--pdeathsig", "KILL", "bochs-bin", "-q", "-f", "rc", "-rc", "commands"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=os.environ | {"TERM": "vt100"},
        )
        # runtime.c prints \1, the program's output, \2, and then the exit status in hex.
        output, ended, status = bochs.stdout.partition(b"\1")[2].rpartition(b"\2")
        if not ended:
            log = (folder / "log").read_text()[-2000:] if (folder / "log").exists() else ""
            sys.exit(f"the program did not finish:\n{bochs.stderr.decode()[-1000:]}{log}")
    return int(status[:8], 16) & 255, output


def main(arguments: list[str]) -> int:
    status, output = emulate(arguments)
    sys.stdout.buffer.write(output)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
