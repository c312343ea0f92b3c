"""Shows that the tests can fail: plants one fault at a time in a copy of the source.

    test/proof/run faults                       # All of them.
    PGINT_FAULTS=module: test/proof/run faults  # Those whose description matches that regex.

Each must be caught by the unit tests, the short checks, the command's tests or the module's, in a
build without sanitizers.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COPY = ROOT / "build" / "faults"
BUILD = COPY / "build" / "test"
COMMAND_TESTS = [
    f"test/cli/test_{name}.py" for name in ("pieces", "clean", "check", "guesses", "types")
]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=COPY, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )


def run_or_exit(*command: str | Path) -> None:
    result = run(*command)
    if result.returncode != 0:
        sys.exit(result.stdout)


def copy_source() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(ROOT, COPY, ignore=shutil.ignore_patterns(".*", "build*"))
    quick = ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS_DEBUG=-O1 -g0"]
    servers = [f"-D{name}={os.environ[name]}" for name in ("PGINT_PG_CONFIG", "PGINT_PG_CONFIG_17")]
    run_or_exit("cmake", "--preset", "test", *quick, *servers)


def first_failing_pytest(*arguments: str) -> list[str]:
    result = run(sys.executable, "-m", "pytest", "--exitfirst", "-rf", "--tb=no", *arguments)
    failed: list[str] = re.findall(r"^FAILED \S+::(\w+)", result.stdout, re.MULTILINE)
    return failed or (sys.exit(result.stdout) if result.returncode else [])


def failing_command_tests() -> list[str]:
    run_or_exit("cmake", "--build", BUILD, "--target", "pgint_command", "pgint-tiny")
    return first_failing_pytest(*COMMAND_TESTS)


def failing_module_tests() -> list[str]:
    run_or_exit("cmake", "--build", BUILD, "--target", "test_modules_18", "test_modules_17")
    os.environ["PGINT_MODULES"] = "18_usual 17_tiny"
    return first_failing_pytest("test/module", "--ignore=test/module/test_build.py")


def failing_library_tests() -> list[str]:
    """Stops at the first failure, and runs the cheaper tests first."""
    for target, tests in (("proof", "_seeds$|_short$|^edges$"), ("unit", "^unit$")):
        run_or_exit("cmake", "--build", BUILD, "--target", target)
        options = [
            "--tests-regex",
            tests,
            "--no-tests=error",
            "--stop-on-failure",
            "--timeout",
            "600",
        ]
        result = run("ctest", "--test-dir", BUILD, *options)
        if result.returncode != 0:
            failed: list[str] = re.findall(r"^\s+\d+ - (\w+) \(", result.stdout, re.MULTILINE)
            return failed or sys.exit(result.stdout)
    return []


def tests_for(fault: dict[str, str]) -> Callable[[], list[str]]:
    by_folder = {"cli": failing_command_tests, "postgres": failing_module_tests}
    return by_folder.get(fault["in"].partition("/")[0], failing_library_tests)


def tests_that_catch(fault: dict[str, str]) -> list[str]:
    path = COPY / "src" / fault["in"]
    original = path.read_text()
    if original.count(fault["right"]) != 1:
        sys.exit(f"{fault['in']} does not hold this exactly once: {fault['right']}")
    path.write_text(original.replace(fault["right"], fault["wrong"]))
    try:
        return tests_for(fault)()
    finally:
        path.write_text(original)


def main(wanted: str) -> int:
    listed = tomllib.loads(Path(__file__).with_name("faults.toml").read_text())
    faults = {name: fault for name, fault in listed.items() if re.search(wanted, name)}
    if not faults:
        sys.exit(f"No fault's description matches {wanted}")
    copy_source()
    for tests in {tests_for(fault) for fault in faults.values()}:
        if failed := tests():
            sys.exit(f"These fail with no fault planted: {', '.join(failed)}")

    survivors = 0
    for name, fault in faults.items():
        caught_by = tests_that_catch(fault)
        survivors += not caught_by
        print(f"{name}: {', '.join(caught_by) or 'SURVIVED'}", flush=True)
    print(f"{len(faults)} faults planted, {survivors} survived")
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main(os.environ.get("PGINT_FAULTS", "")))
