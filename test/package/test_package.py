"""Adopting pgint from outside the tree, in each documented way."""

import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

import pytest

CONSUMER = Path(__file__).parent / "consumer"


def run(*command, env=None):
    inherited = {name: value for name, value in os.environ.items() if name != "PGINT_KERNEL"}
    result = subprocess.run(command, capture_output=True, text=True, env=inherited | (env or {}))
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def check_program(path, env=None):
    """Returns the kernel that the program used."""
    *results, kernel = run(path, env=env).split()
    assert results == ["00000", "-1234567", "42"]
    return kernel


def build_consumer(folder, *options):
    run("cmake", "-S", CONSUMER, "-B", folder, "-G", "Ninja", *options)
    run("cmake", "--build", folder)
    check_program(folder / "in_c")
    check_program(folder / "in_cxx")


@pytest.fixture(scope="module")
def source(root, tmp_path_factory):
    """What a user needs of the tree, as a git repository. It has no tests to build."""
    copy = tmp_path_factory.mktemp("source")
    for name in ("cmake", "include", "src"):
        shutil.copytree(root / name, copy / name)
    for name in ("CMakeLists.txt", "LICENSE"):
        shutil.copy(root / name, copy)
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message=pgint")
    return copy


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
    command = ["cmake", "-S", source, "-B", tmp_path, "-G", "Ninja", *nowhere]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode != 0
    assert "libsimde-dev" in result.stderr


@pytest.mark.parametrize("shared", [False, True])
def test_find_package(prefix, tmp_path, shared):
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DBUILD_SHARED_LIBS={shared}"]
    build_consumer(tmp_path, "-DWAY=find_package", *options)
    assert ("[libpgint.so.0]" in run("readelf", "-d", tmp_path / "in_c")) == shared


@pytest.mark.parametrize("way", ["add_subdirectory", "FetchContent"])
def test_as_part_of_another_build(source, tmp_path, way):
    place = source.as_uri() if way == "FetchContent" else source
    build_consumer(tmp_path, f"-DWAY={way}", f"-DSOURCE={place}", "-DCMAKE_BUILD_TYPE=Debug")
    assert "Total Tests: 0" in run("ctest", "--test-dir", tmp_path, "-N")
    assert [path.name for path in tmp_path.rglob("libpgint*")] == ["libpgint.a"]


def build_with_pkg_config(libdir, program, *compiler):
    env = {"PKG_CONFIG_PATH": str(libdir / "pkgconfig")}
    flags = run("pkg-config", "--cflags", "--libs", "pgint", env=env).split()
    run(*compiler, CONSUMER / "main.c", *flags, f"-Wl,-rpath,{libdir}", "-o", program)
    return program


@pytest.mark.parametrize("compiler", ["cc -std=c11", "c++ -std=c++11 -x c++"])
def test_pkg_config(libdir, tmp_path, compiler):
    check_program(build_with_pkg_config(libdir, tmp_path / "program", *compiler.split()))


@pytest.mark.parametrize("page", ["README.md", "docs/reader.md"])
def test_the_program_in_the_docs_prints_what_they_say(root, libdir, tmp_path, page):
    text = (root / page).read_text()
    program, session = re.search(r"```c\n(.*?)```\s*```console\n(.*?)```", text, re.S).groups()
    commands = [line[2:] for line in session.splitlines() if line.startswith("$ ")]
    (tmp_path / re.search(r"\w+\.c", commands[0])[0]).write_text(program)
    env = {"PKG_CONFIG_PATH": str(libdir / "pkgconfig"), "LD_LIBRARY_PATH": str(libdir)}
    printed = run("sh", "-ec", "\n".join([f"cd {tmp_path}", *commands]), env=env)
    assert printed.splitlines() == [x for x in session.splitlines() if not x.startswith("$ ")]


def test_the_shared_library_needs_only_libc(libdir):
    needed = [x for x in run("readelf", "-d", libdir / "libpgint.so").splitlines() if "NEEDED" in x]
    assert len(needed) == 1
    assert "[libc.so" in needed[0]


def test_each_header_stands_alone(prefix):
    headers = list((prefix / "include").rglob("*.h"))
    assert len(headers) >= 7
    for header in headers:
        run("cc", "-std=c11", "-Werror", "-fsyntax-only", "-I", prefix / "include", header)


def kernels_of_this_cpu():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    needs = {"sse41": {"sse4_1"}, "avx2": {"avx2", "bmi2"}, "avx512": {"avx512_vbmi2"}, "neon": {"asimd"}}
    return ["scalar"] + [name for name, needed in needs.items() if needed <= flags]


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
