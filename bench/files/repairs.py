"""pgint clean on a file of three int4 columns, of which every row needs the same repair."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

from .contenders import Contender, File, timed

NONE = "no repair"
# For each repair, a function of a row's number and fields that spells a row needing that repair.
SPELLINGS: dict[str, Callable[[int, list[bytes]], bytes]] = {
    NONE: lambda _, f: b"%b,%b,%b\n" % (f[0], f[1], f[2]),
    "12.0": lambda _, f: b"%b,%b.0,%b\n" % (f[0], f[1], f[2]),
    '"1,234,567"': lambda _, f: b'%b,%b,"%b"\n' % (f[0], f[1], f"{int(f[2]):,}".encode()),
    "NA or NULL": lambda n, f: b"%b,%b,%b\n" % (f[0], (b"NA", b"NULL")[n % 2], f[2]),
    "trailing delimiter": lambda _, f: b"%b,%b,%b,\n" % (f[0], f[1], f[2]),
    "mixed line ends": lambda n, f: b"%b,%b,%b%b\n" % (f[0], f[1], f[2], b"\r" * (n > 0)),
    "blank rows": lambda _, f: b"%b,%b,%b\n\n" % (f[0], f[1], f[2]),
    'spaced " quotes': lambda _, f: b'%b, "%b",%b\n' % (f[0], f[1], f[2]),
}


def contender(program: Path, file: File, name: str) -> Contender:
    path = file.path.with_suffix(f".repair{list(SPELLINGS).index(name)}.csv")
    if not path.exists():
        rows = enumerate(file.path.read_bytes().splitlines())
        path.write_bytes(b"".join(SPELLINGS[name](n, row.split()) for n, row in rows))
    command = [str(program), "clean", str(path), "--columns", "int4,int4,int4", "-j1"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    is_right = output.count(b"\t\\N\t") == file.rows or output == file.path.read_bytes()
    if not is_right:
        raise RuntimeError(f"pgint clean misread {path}")
    command += ["-o", os.devnull]
    return lambda _: timed(lambda: subprocess.run(command, capture_output=True, check=True))[0]
