"""Adopting pgint from outside the tree, in each documented way."""

import json
import os
import platform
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


def build_consumer(folder, *options):
    run("cmake", "-S", CONSUMER, "-B", folder, "-G", "Ninja", *options)
    run("cmake", "--build", folder)
    check_program(folder / "in_c")
    check_program(folder / "in_cxx")


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", build, "--prefix", folder)
    return folder


@pytest.fixture(scope="module")
def libdir(prefix):
    return next(prefix.rglob("libpgint.a")).parent


def test_a_plain_configure_is_optimised_and_wants_only_c(source, tmp_path):
    run("cmake", "-S", source, "-B", tmp_path, "-G", "Ninja", env={"CXX": "/nonexistent"})
    commands = run("ninja", "-C", tmp_path, "-t", "commands").splitlines()
    compiles = [command for command in commands if " -c " in command]
    assert compiles
    assert all("-O3" in command and "-march" not in command for command in compiles)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "aarch64"), reason="no vector kernel")
def test_missing_simde_is_named(source, tmp_path):
    nowhere = [f"-DCMAKE_FIND_ROOT_PATH={tmp_path}", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]
    assert "libsimde-dev" in refusal("cmake", "-S", source, "-B", tmp_path, "-G", "Ninja", *nowhere)


@pytest.mark.parametrize("shared", [False, True])
def test_find_package(prefix, tmp_path, shared):
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DBUILD_SHARED_LIBS={shared}"]
    build_consumer(tmp_path, "-DWAY=find_package", *options)
    assert ("[libpgint.so.0]" in run("readelf", "-d", tmp_path / "in_c")) == shared


@pytest.mark.parametrize(
    ("way", "option"),
    [("add_subdirectory", "CMAKE_BUILD_TYPE=Debug"), ("FetchContent", "CMAKE_C_FLAGS=-flto")],
)
@pytest.mark.usefixtures("few_copies")
def test_as_part_of_another_build(source, tmp_path, way, option):
    place = source.as_uri() if way == "FetchContent" else source
    build_consumer(
        tmp_path, f"-DWAY={way}", f"-DSOURCE={place}", f"-D{option}", "-DCMAKE_UNITY_BUILD=ON"
    )
    assert "Total Tests: 0" in run("ctest", "--test-dir", tmp_path, "-N")
    assert [path.name for path in tmp_path.rglob("libpgint*")] == ["libpgint.a"]


@pytest.mark.usefixtures("few_copies")
def test_as_a_subproject_of_meson(source, tmp_path):
    project, built = shutil.copytree(CONSUMER, tmp_path / "consumer"), tmp_path / "build"
    shutil.copytree(source, project / "subprojects/pgint")
    run("meson", "setup", "-Db_lto=true", built, project)
    commands = json.loads((built / "compile_commands.json").read_text())
    with_flags = {c["file"] for c in commands if re.search(" -m(sse|avx|bmi)", c["command"])}
    assert all("/kernel/x86/" in file for file in with_flags)
    assert not any(" -mavx" in c["command"] for c in commands if "sse41" in c["file"])
    run("ninja", "-C", built, "in_c")
    assert check_program(built / "in_c") == kernels_of_this_cpu()[-1]


def test_a_library_built_with_lto_is_quiet_in_a_program_with_asan(source, tmp_path):
    options = ["-DCMAKE_C_COMPILER=gcc", "-DCMAKE_C_FLAGS=-flto"]
    run("cmake", "-S", source, "-B", tmp_path, "-G", "Ninja", *options)
    run("cmake", "--build", tmp_path, "--target", "pgint_static")
    inputs = ["-I", source / "include", CONSUMER / "main.c", tmp_path / "src/libpgint.a"]
    run("gcc", "-O2", "-flto", "-fsanitize=address", *inputs, "-o", tmp_path / "program")
    assert check_program(tmp_path / "program") == kernels_of_this_cpu()[-1]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86 kernels have flags")
@pytest.mark.parametrize(
    ("kernel", "flags", "advice"),
    [
        ("sse41", "", "docs/building.md"),
        ("avx2", "", "docs/building.md"),
        ("avx2", "-mavx2", "docs/building.md"),
        ("avx512", "-march=haswell", "docs/building.md"),
        ("avx2", "-march=haswell -DSIMDE_NO_NATIVE", "slower than the scalar"),
    ],
)
def test_a_kernel_that_would_be_emulated_does_not_compile(root, kernel, flags, advice):
    file = root / f"src/kernel/x86/{kernel}.c"
    assert advice in refusal("cc", "-E", "-I", root / "include", *flags.split(), file)


def build_with_pkg_config(libdir, program, *compiler):
    env = {"PKG_CONFIG_PATH": str(libdir / "pkgconfig")}
    flags = run("pkg-config", "--cflags", "--libs", "pgint", env=env).split()
    run(*compiler, CONSUMER / "main.c", *flags, "-o", program)
    return program


@pytest.mark.parametrize("compiler", ["cc -std=c11", "c++ -std=c++11 -x c++"])
def test_pkg_config(libdir, tmp_path, compiler):
    check_program(build_with_pkg_config(libdir, tmp_path / "program", *compiler.split()))


def follow_the_example(page, folder, env):
    program, session = re.search(r"```c\n(.*?)```.*?```console\n(.*?)```", page, re.S).groups()
    commands = [line[2:] for line in session.splitlines() if line.startswith("$ ")]
    (folder / re.search(r"\w+\.c", commands[0])[0]).write_text(program)
    printed = run("sh", "-ec", "\n".join(commands), env=env, cwd=folder)
    assert printed.splitlines() == [x for x in session.splitlines() if not x.startswith("$ ")]


def test_the_program_in_the_docs_prints_what_they_say(root, libdir, tmp_path):
    env = {"PKG_CONFIG_PATH": str(libdir / "pkgconfig")}
    follow_the_example((root / "docs/reader.md").read_text(), tmp_path, env)


@pytest.mark.usefixtures("few_copies")
def test_the_readme_as_written(root, source, tmp_path):
    """Runs the README's commands unchanged, except that DESTDIR is set and `sudo` is a no-op."""
    readme = (root / "README.md").read_text()
    (install,) = re.findall(r"^cmake -B .*", readme, re.M)
    checkout, system = shutil.copytree(source, tmp_path / "pgint"), tmp_path / "system"
    env = {"DESTDIR": str(system), "CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count())}
    run("sh", "-ec", f'sudo() {{ "$@"; }}; {install}', env=env, cwd=checkout)

    searched = run("pkg-config", "--variable=pc_path", "pkg-config").strip().split(":")
    env = {"PKG_CONFIG_LIBDIR": ":".join(f"{system}{folder}" for folder in searched)}
    follow_the_example(readme, tmp_path, env)
    assert run(system / "usr/local/bin/pgint", "--version").startswith("pgint")


def test_a_distributions_package_gives_programs_no_run_path(source, tmp_path):
    run("cmake", "-S", source, "-B", tmp_path, "-G", "Ninja", "-DCMAKE_INSTALL_PREFIX=/usr")
    assert "Libs: -L${libdir} -lpgint\n" in (tmp_path / "pgint.pc").read_text()


@pytest.mark.parametrize("standard", ["c++11", "c++20"])
@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_headers_suit_strict_cxx(root, compiler, standard):
    strict = (
        "-Wall -Wextra -Wpedantic -Wconversion -Wold-style-cast -Wzero-as-null-pointer-constant"
    )
    flags = [*strict.split(), "-Werror", f"-std={standard}", "-fsyntax-only", "-x", "c++"]
    run(compiler, *flags, "-I", root / "include", CONSUMER / "main.c")


def test_the_shared_library_needs_only_libc(libdir):
    needed = [x for x in run("readelf", "-d", libdir / "libpgint.so").splitlines() if "NEEDED" in x]
    assert len(needed) == 1
    assert "[libc.so" in needed[0]


def test_each_header_stands_alone(prefix):
    headers = list((prefix / "include").rglob("*.h"))
    assert len(headers) >= 7
    for header in headers:
        run("cc", "-std=c11", "-Werror", "-fsyntax-only", "-I", prefix / "include", header)


@pytest.mark.parametrize("wanted", [None, "", "scalar", "sse41", "avx2", "neon", "AVX2", "avx512"])
def test_the_environment_chooses_among_the_kernels_that_run(libdir, tmp_path, wanted):
    program = build_with_pkg_config(libdir, tmp_path / "program", "cc")
    usable = kernels_of_this_cpu()
    found = check_program(program, None if wanted is None else {"PGINT_KERNEL": wanted})
    assert found == (wanted if wanted in usable else usable[-1])


def test_a_program_links_only_the_layer_that_it_calls(prefix, libdir, tmp_path):
    def size_with(body):
        source, program = tmp_path / "small.c", tmp_path / "small"
        source.write_text(f"#include <pgint.h>\nint main(int n, char **words) {{ {body} }}\n")
        flags = [f"-I{prefix}/include", "-O2", "-Wl,--gc-sections"]
        run("cc", *flags, source, libdir / "libpgint.a", "-o", program)
        return int(run("size", program).splitlines()[1].split()[3])

    parsing = size_with("return pgint_parse_i32(words[0], 5, &n);")
    assert 2000 < parsing - size_with("return 0;") < 32 * 1024

    def size_of_reader(types):
        return size_with(
            f"pgint_options o = {{.size = sizeof o, .column_count = 1, {types}}}; pgint_reader *r;"
            "size_t used; const pgint_batch *b; pgint_reader_new(&o, &r, 0, 0);"
            "return pgint_reader_read(r, words[0], 1, n, &used, &b);"
        )

    untyped = size_of_reader(".types = (pgint_type[]){PGINT_I32}")
    assert "datetime" not in run("nm", tmp_path / "small")
    assert size_of_reader(".sql_types = &(pgint_sql_type){0}") > untyped + 100 * 1024
    assert "datetime" in run("nm", tmp_path / "small")


def test_the_library_keeps_its_stack_bound(prefix, libdir, tmp_path):
    assert 4096 < stack_taken(tmp_path, f"-I{prefix}/include", libdir / "libpgint.a") <= STACK_BOUND
