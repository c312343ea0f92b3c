"""The module's Debian package. dpkg installs it under a folder that stands for the root."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

psycopg = pytest.importorskip("psycopg")


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options).strip()


@pytest.mark.skipif(not shutil.which("dpkg"), reason="this is not Debian or a relative")
def test_it_installs_loads_and_is_removed(root, build, pg_config, server, tmp_path):
    """With PGINT_BUILD_AFRESH, the script also compiles the module, as it does for users."""
    reuse = {} if os.environ.get("PGINT_BUILD_AFRESH") else {"PGINT_MODULE_BUILD": str(build)}
    package = output(root / "scripts/package-module", pg_config, tmp_path, env=os.environ | reuse)
    assert Path(package).name.startswith("postgresql-18-pgint_")
    assert "libc6" in output("dpkg-deb", "--field", package, "Depends")

    system = server.folder / "system"
    (system / "var/lib/dpkg").mkdir(parents=True)
    shutil.copy("/var/lib/dpkg/status", system / "var/lib/dpkg")  # For the dependencies.
    dpkg = ["dpkg", f"--root={system}", f"--log={tmp_path}/log", "--force-not-root,bad-path"]
    modules = f"{system}{output(pg_config, '--pkglibdir')}"
    options = f"-c dynamic_library_path={modules} -c pgint.explain=on"

    output(*dpkg, "--install", package, stderr=subprocess.STDOUT)
    notices = []
    with server.connect(options=options) as connection:
        connection.add_notice_handler(lambda notice: notices.append(notice.message_primary))
        path = server.write("rows", b"{1,2}\n" * 500)
        connection.execute(f"LOAD 'pgint'; CREATE TEMP TABLE t (a int[]); COPY t FROM '{path}'")
        assert connection.execute("SELECT sum(a[2]) FROM t").fetchone() == (1000,)
        [[version]] = connection.execute(
            "SELECT version FROM pg_get_loaded_modules() WHERE module_name = 'pgint'"
        )
    assert notices == ["pgint: loading"]
    assert output("dpkg-deb", "--field", package, "Version") == f"{version}-1"

    output(*dpkg, "--remove", "postgresql-18-pgint", stderr=subprocess.STDOUT)
    assert not [
        path
        for path in system.rglob("*")
        if path.is_file() and "pgint" in str(path.relative_to(system))
    ]
    with server.connect(options=options) as connection, pytest.raises(psycopg.errors.UndefinedFile):
        connection.execute("LOAD 'pgint'")
