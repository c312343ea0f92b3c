"""Makes pgint_values.h from src/value/header_only.h, for scripts/amalgamate.

The header lands in other people's files. So each name of its own gets a prefix, and each function
becomes static. The public calls get new names too, behind macros, so that <pgint.h> may be included
before or after it.
"""

from __future__ import annotations

import re

from c_source import names_in, respell
from pasting import INCLUDE, SOURCE, lines, notice, on_request, paste, without_simde

TEMPLATE = """\
{notice}
/*
 * pgint's calls for one integer, in one header for C11 or C++, with no library to link.
 *
 * The compiler's flags choose the kernel, and PGINT_VALUES_KERNEL names it. On x86, use -msse4.1 or
 * a later -march for a vector kernel. Define PGINT_COMPAT first to get PostgreSQL's names as well.
 */
#ifndef PGINT_VALUES_H
#define PGINT_VALUES_H

{base}
{renames}{calls}
/* ======== The rest is the implementation. ======== */

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas" /* Not every compiler knows all that follow. */
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Warray-bounds" /* On a short array, gcc warns of the long paths. */
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized" /* The same. */
#pragma GCC diagnostic ignored "-Wshadow" /* It cannot know the names of the file around it. */
#pragma GCC diagnostic ignored "-Wunused-function"
#ifdef __cplusplus /* It is written in C. */
#pragma GCC diagnostic ignored "-Wc++20-extensions"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wpedantic"
#else
#pragma GCC diagnostic ignored "-Wdeclaration-after-statement"
#endif
{code}
#pragma GCC diagnostic pop
{compat}
#endif
"""

BASE, VALUE, PLAIN = (INCLUDE / "pgint" / f"{name}.h" for name in ("base", "value", "plain"))
DECLARATION = re.compile(r"^PGINT_API .*?\b(pgint_\w+)\(", re.M)
EXTERNAL_FUNCTION = re.compile(r"^(?!static|ALWAYS|typedef)(?=\w[\w *]*\b(pgint_\w+)\()", re.M)


def declarations() -> str:
    """value.h and plain.h, which are the manual, without the lists and without their guards."""
    text = ""
    for header in (VALUE, PLAIN):
        own = header.read_text("utf-8").removesuffix("#endif\n")
        text += "\n" + re.sub(r"#ifndef \w+_H\n#define \w+_H\n\n#include .*\n", "", own)
    lists = r"^/\*\n \* (Parse a list|The same for floats).*?\*/\n(PGINT_API[^;]*;\n)+\n"
    return re.sub(lists, "", text, flags=re.M | re.S)


def made_static(code: str) -> str:
    """The general parser stays out of line, so that each call adds little code."""
    code = re.sub(r"^extern INTERNAL .*\n", "", code, flags=re.M)
    code = re.sub(r"^(?=const \w+ pgint_\w+ =)", "static ", code, flags=re.M)
    return EXTERNAL_FUNCTION.sub(
        lambda found: "static NEVER_INLINE " if "general" in found[1] else "static inline ", code
    )


def values_header() -> str:
    code, _ = paste(SOURCE / "value/header_only.h", (BASE, VALUE, PLAIN))
    code, calls = made_static(without_simde(code)), declarations()
    public = {*DECLARATION.findall(calls), "pgint_sqlstate", "pgint_version"}

    names = names_in(code, "")
    spellings = {name: f"pgint_inline_{name.removeprefix('pgint_')}" for name in names.defined}
    spellings |= {name: f"PGINT_INLINE_{name.removeprefix('PGINT_')}" for name in names.macros}
    del spellings["PGINT_VALUES_KERNEL"]
    renames = lines("#define {}", (f"{name} {spellings.pop(name)}" for name in public))
    return TEMPLATE.format(
        notice=notice(),
        base=BASE.read_text("utf-8"),
        renames=renames,
        calls=calls.replace("PGINT_API", "static inline"),
        code=respell(code, spellings),
        compat=on_request(INCLUDE / "pgint/compat.h"),
    )
