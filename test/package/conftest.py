import shutil

import pytest
from package.programs import run


@pytest.fixture(scope="session")
def source(root, tmp_path_factory):
    """A git repository with only the files that a user needs. It has no tests to build."""
    copy = tmp_path_factory.mktemp("source")
    for name in ("cmake", "include", "scripts", "src"):
        shutil.copytree(root / name, copy / name)
    for name in ("CMakeLists.txt", "LICENSE"):
        shutil.copy(root / name, copy)
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message=pgint")
    return copy


@pytest.fixture
def few_copies(monkeypatch):
    """Turns off forced inlining, so that tests of the build system compile faster."""
    monkeypatch.setenv("CFLAGS", "-DPGINT_FEW_COPIES")
