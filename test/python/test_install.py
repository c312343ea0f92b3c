"""pip installs the package, outside the checkout, with neither SIMDe nor libpgint."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

pytest.importorskip("scikit_build_core")

# Unoptimised, a build takes seconds. A header that stops the compiler hides the machine's SIMDe.
QUICKLY = ["-Ccmake.build-type=Debug", "-Ccmake.define.CMAKE_C_FLAGS_DEBUG=-O0 -w"]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def folder(root, tmp_path_factory):
    """It has `repository`, a commit of the working tree, and `hidden`, for CPATH."""
    folder = tmp_path_factory.mktemp("install")
    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=root).split("\0"):
        if (root / name).is_file():
            (folder / "repository" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, folder / "repository" / name)
    commit = "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm all"
    run("sh", "-c", commit, cwd=folder / "repository")
    (folder / "hidden" / "simde").mkdir(parents=True)
    (folder / "hidden" / "simde" / "simde-common.h").write_text("#error SIMDe is not installed\n")
    return folder


def pip(folder, *arguments):
    options = ["--no-build-isolation", "--no-index", "--no-cache-dir", "--quiet", *QUICKLY]
    environment = os.environ | {"CPATH": str(folder / "hidden")}
    run(sys.executable, "-m", "pip", *arguments, *options, cwd=folder, env=environment)


def try_the_manual(root, site, tmp_path):
    (tmp_path / "trips.csv").write_text("id,fare\n1,2.50\n")
    (tmp_path / "orders.copy").write_text("1\t\\N\n")
    program = re.search(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.S)[1]
    program += f"assert pgint.__file__.startswith({str(site)!r})\n"
    run(sys.executable, "-c", program, cwd=tmp_path, env={"PYTHONPATH": str(site)})
    assert "would load: 1 row" in run(site / "bin/pgint", "check", "trips.csv", cwd=tmp_path)


def test_from_the_sdist_by_way_of_a_wheel(root, folder, tmp_path):
    build = [sys.executable, "-m", "build", "--sdist", "--no-isolation", "-o", tmp_path]
    run(*build, cwd=folder / "repository")
    pip(folder, "wheel", "-w", tmp_path, *tmp_path.glob("*.tar.gz"))
    (wheel,) = tmp_path.glob("pgint-*-cp311-abi3-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {"pgint/py.typed", "pgint/_native.pyi", "pgint/_native.abi3.so"} <= set(names)
    assert not [name for name in names if name.endswith((".h", ".a", ".c"))]
    pip(folder, "install", "--target", tmp_path / "site", wheel)
    try_the_manual(root, tmp_path / "site", tmp_path)


def test_from_a_git_url(root, folder, tmp_path):
    pip(folder, "install", "--target", tmp_path / "site", f"git+file://{folder}/repository")
    try_the_manual(root, tmp_path / "site", tmp_path)


def test_the_version_is_the_librarys(pgint, root):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    assert (project["version"], project.get("dependencies")) == (pgint.__version__, None)
