"""Tests of scripts/amalgamate. test/proof/run two-files checks the results of the code
it writes.
"""

import re
import shutil

import pytest
from package.programs import (
    CONSUMER,
    STACK_BOUND,
    check_program,
    kernels_of_this_cpu,
    refusal,
    run,
    stack_taken,
)


@pytest.fixture(scope="module")
def files(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("two") / "new" / "folder"
    run(source / "scripts/amalgamate", folder)
    return folder


def test_it_writes_two_files_that_need_no_others(files):
    assert sorted(path.name for path in files.iterdir()) == ["pgint.c", "pgint.h"]
    text = (files / "pgint.c").read_text()
    assert re.findall(r'#\s*include\s*("[^"]*"|<(?:simde|pgint).*>)', text) == ['"pgint.h"']


def test_it_writes_the_same_each_time_and_from_anywhere(root, files, tmp_path):
    run(root / "scripts/amalgamate", ".", cwd=tmp_path, env={"CC": "clang", "LC_ALL": "C"})
    assert (tmp_path / "pgint.c").read_bytes() == (files / "pgint.c").read_bytes()


def test_a_program_gets_every_kernel_and_is_quiet_with_lto_and_asan(files, tmp_path):
    run("gcc", "-O2", "-flto", "-c", files / "pgint.c", cwd=tmp_path)
    program = ["-DPGINT_COMPAT", "-I", files, CONSUMER / "main.c", "pgint.o"]
    run("gcc", "-O2", "-flto", "-fsanitize=address", *program, cwd=tmp_path)
    assert check_program(tmp_path / "a.out") == kernels_of_this_cpu()[-1]
    for kernel in kernels_of_this_cpu():
        assert check_program(tmp_path / "a.out", {"PGINT_KERNEL": kernel}) == kernel


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_unoptimised_it_needs_no_flag_to_keep_the_stack_bound(files, compiler, tmp_path):
    run(compiler, "-c", files / "pgint.c", cwd=tmp_path)
    assert 4096 < stack_taken(tmp_path, "-I", files, tmp_path / "pgint.o") <= STACK_BOUND


@pytest.mark.parametrize("sanitizer", ["address", "memory", "thread", "undefined"])
def test_under_a_sanitizer_it_needs_no_flag_to_make_few_copies(files, sanitizer):
    def forces_inlining(*flags):
        macros = run("clang", "-O2", *flags, "-E", "-dM", files / "pgint.c")
        return "always_inline" in re.findall("#define ALWAYS_INLINE .*", macros)[0]

    assert forces_inlining() and not forces_inlining(f"-fsanitize={sanitizer}")


@pytest.mark.parametrize("flags", ["-std=c11", "-D_GNU_SOURCE"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_it_compiles_without_warnings(files, compiler, flags):
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
    run(compiler, flags, *strict, "-fsyntax-only", files / "pgint.c")


def test_postgresqls_names_are_there_only_on_request(files):
    assert "pg_strtoint32" not in run("cc", "-E", "-dM", files / "pgint.h")
    assert "pg_strtoint32" in run("cc", "-E", "-dM", "-DPGINT_COMPAT", files / "pgint.h")


def test_mistakes_get_a_message(root, files, tmp_path):
    assert "as C" in refusal("c++", "-E", "-x", "c++", files / "pgint.c")
    shutil.copy(files / "pgint.c", tmp_path)
    assert "not written together" in refusal(
        "cc", "-E", "-I", root / "include", tmp_path / "pgint.c"
    )
    assert "usage" in refusal(root / "scripts/amalgamate")
    assert "amalgamate: " in refusal(root / "scripts/amalgamate", tmp_path / "pgint.c")


# A template for two source files that clash in every kind of name, which is harmless until they are
# amalgamated.
HEADER = """#ifndef LAYER_H
#define LAYER_H
#define SHARED_MACRO NUMBER
typedef struct { int (*get)(void); } table;
enum { CONSTANT = NUMBER };
static inline int helper(void) { return SHARED_MACRO; }
#define SET(to, member, function) to.member = function
int pgint_layer_NUMBER(void);
#endif
"""
CODE = """#include "layerNUMBER.h"
#define OWN_MACRO NUMBER
#define DEFINE(name) static int made_##name(void) { return OWN_MACRO; }
DEFINE(by_macro)
struct tag { char bytes[NUMBER]; };
static const int first = NUMBER, second[] = {NUMBER};
static int get(void) { return first + second[0]; }
int pgint_layer_NUMBER(void) {
    table a = {.get = get}, b;
    SET(b, get, made_by_macro);
    return a.get() + b.get() + helper() + CONSTANT + (int)sizeof(struct tag);
}
"""


def test_it_follows_the_sources(source, tmp_path):
    tree = shutil.copytree(source, tmp_path / "tree")
    for number in ("1", "10"):
        (tree / f"src/layer{number}.h").write_text(HEADER.replace("NUMBER", number))
        (tree / f"src/layer{number}.c").write_text(CODE.replace("NUMBER", number))
    build = tree / "src/CMakeLists.txt"
    build.write_text(build.read_text().replace("set(sources\n", "set(sources layer1.c layer10.c\n"))
    run(tree / "scripts/amalgamate", tmp_path)
    (tmp_path / "main.c").write_text(
        "int pgint_layer_1(void), pgint_layer_10(void);\n"
        "int main(void) { return pgint_layer_1() != 6 || pgint_layer_10() != 60; }\n"
    )
    run("gcc", "-O1", "-flto", "-Werror", "main.c", "pgint.c", cwd=tmp_path)
    run(tmp_path / "a.out")


@pytest.mark.parametrize("file", ["base/bits.h", "kernel/generic/positions.h"])
def test_it_refuses_a_test_for_instructions_that_would_always_fail(source, tmp_path, file):
    tree = shutil.copytree(source, tmp_path / "tree")
    with open(tree / "src" / file, "a") as header:
        header.write("#ifdef __SSSE3__\n#endif\n")
    assert "instructions" in refusal(tree / "scripts/amalgamate", tmp_path)
    assert not list(tmp_path.glob("pgint.*"))
