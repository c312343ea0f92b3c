"""Tests of scripts/amalgamate --values. test/proof checks the header's results."""

import os
import platform
import re
import subprocess

import pytest
from package.programs import kernels_of_this_cpu, run

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
IS_X86 = platform.machine() == "x86_64"
FLAGS = {"scalar": [], "sse41": ["-msse4.1"]} if IS_X86 else {"neon": []}
if "avx512" in kernels_of_this_cpu():
    FLAGS["avx512"] = ["-march=x86-64-v4"]

# This program declares names that the header's sources use too, to show that they do not clash.
PROGRAM = """
typedef int cursor, message;
#define LIKELY(x) x
enum { UNSIGNED };
static int count, holds;
#include "pgint_values.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
    int64_t value = 0;
    char *exact = strdup(argv[argc - 1]);
    pgint_status status = pgint_strtoint64(exact, &value);
    status = pgint_strtoint64(exact, &value);
    free(exact);
    printf("%s %s %lld\\n", PGINT_VALUES_KERNEL, pgint_sqlstate(status), (long long)value);
    return count + holds;
}
"""


@pytest.fixture(scope="module")
def folder(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("values")
    run(source / "scripts/amalgamate", "--values", folder)
    assert [path.name for path in folder.iterdir()] == ["pgint_values.h"]
    return folder


def build(folder, tmp_path, text, *command):
    (tmp_path / "main.c").write_text(text)
    run(*command, "-I", folder, "main.c", cwd=tmp_path)
    return tmp_path / "a.out"


@pytest.mark.parametrize("kernel", FLAGS)
@pytest.mark.parametrize(
    "compiler",
    [
        "gcc -O2 -Wdeclaration-after-statement",
        "gcc -O0",
        "clang -O2 -Wdeclaration-after-statement",
        "g++ -O2 -xc++",
        "clang++ -O2 -xc++ -std=c++11",
    ],
)
def test_a_program_is_small_and_clean_and_needs_no_library(folder, tmp_path, compiler, kernel):
    program = build(folder, tmp_path, PROGRAM, *compiler.split(), *STRICT, *FLAGS[kernel])
    assert run(program, "-12345678901234567") == f"{kernel} 00000 -12345678901234567\n"
    assert run(program, " 0x2A ") == f"{kernel} 00000 42\n"
    assert run(program, "12,5") == f"{kernel} 22P02 0\n"
    assert int(run("size", program).splitlines()[1].split()[0]) <= 16 * 1024


@pytest.mark.parametrize("kernel", FLAGS.keys() - {"scalar"})
def test_a_vector_kernel_is_inlined_and_quiet_under_asan(folder, tmp_path, kernel):
    program = build(folder, tmp_path, PROGRAM, "gcc", "-O2", *FLAGS[kernel])
    assert not re.search("strtoint64|accept", run("nm", program))
    program = build(folder, tmp_path, PROGRAM, "gcc", "-O2", "-fsanitize=address", *FLAGS[kernel])
    assert run(program, "123") == f"{kernel} 00000 123\n"


@pytest.mark.parametrize("kernel", FLAGS.keys() - {"scalar"})
def test_it_is_quiet_under_a_sanitizer_that_is_added_at_link_time(folder, tmp_path, kernel):
    build(folder, tmp_path, PROGRAM, "gcc", "-O2", "-flto", "-c", *FLAGS[kernel])
    run("gcc", "-O2", "-flto", "-fsanitize=address", "main.o", cwd=tmp_path)
    assert run(tmp_path / "a.out", "123") == f"{kernel} 00000 123\n"


@pytest.mark.skipif(not IS_X86, reason="x86 has two syntaxes")
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_it_assembles_in_intels_syntax(folder, tmp_path, compiler):
    program = build(folder, tmp_path, PROGRAM, compiler, "-O2", "-msse4.1", "-masm=intel")
    assert run(program, "-123") == "sse41 00000 -123\n"


@pytest.mark.parametrize("kernel", FLAGS)
@pytest.mark.parametrize("level", ["-Og", "-O2"])
def test_gcc_does_not_warn_of_a_short_array(folder, tmp_path, kernel, level):
    text = """#include "pgint_values.h"
    int f(size_t n) { char t[3] = "123"; int64_t v; pgint_parse_i64(t, n, &v); return (int)v; }
    int g(const char *s) { int32_t v; pgint_strtoint32(s, &v); return v; }"""
    build(folder, tmp_path, text, "gcc", level, "-c", *STRICT, *FLAGS[kernel])
    assert (tmp_path / "main.o").exists()


@pytest.mark.parametrize("first", ["pgint.h", "pgint_values.h"])
@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_it_may_stand_beside_the_library(root, folder, tmp_path, compiler, first):
    text = f'#include "{first}"\n#include "pgint.h"\n{PROGRAM}'
    program = build(folder, tmp_path, text, compiler, *STRICT, "-I", root / "include")
    assert run(program, "7").endswith(" 00000 7\n")


@pytest.mark.skipif(not os.environ.get("PGINT_PG_CONFIG"), reason="needs PostgreSQL's headers")
def test_the_recipe_for_numutils_compiles_cleanly_with_postgresqls_flags(root, folder, tmp_path):
    def pg_config(option):
        return subprocess.check_output([os.environ["PGINT_PG_CONFIG"], option], text=True).strip()

    (recipe,) = re.findall(r"```diff\n(.*?)```", (root / "docs/building.md").read_text(), re.S)
    added = "".join(line[1:] for line in recipe.splitlines(True) if not line.startswith("@@"))
    (tmp_path / "xlocale.h").write_text("#include <locale.h>\n")
    (tmp_path / "numutils.c").write_text(
        '#include "postgres.h"\n#include "utils/builtins.h"\n' + added + "return !escontext; }\n"
    )
    warnings = [flag for flag in pg_config("--cflags").split() if flag.startswith("-W")]
    known = run("gcc", "-Q", "--help=warnings")  # A newer gcc may have built the server.
    warnings = [
        flag
        for flag in warnings
        if flag.replace("no-", "").replace("error=", "").split("=")[0] in known
    ]
    assert "-Wdeclaration-after-statement" in warnings
    paths = ["-I", folder, "-I", tmp_path, "-isystem", pg_config("--includedir-server")]
    for flags in FLAGS.values():
        run("gcc", "-O2", *warnings, "-Werror", *flags, *paths, "-c", "numutils.c", cwd=tmp_path)
