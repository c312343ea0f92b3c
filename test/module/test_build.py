"""Building and installing the module."""

import os
import subprocess


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def test_only_its_own_component_installs_it(build, pg_config, tmp_path):
    staged = os.environ | {"DESTDIR": str(tmp_path)}
    script = build / "src" / "postgres" / "cmake_install.cmake"
    output("cmake", "-P", script, env=staged)
    assert not list(tmp_path.iterdir())

    output("cmake", "--install", build, "--component", "postgres", env=staged)
    installed = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert installed == [tmp_path / output(pg_config, "--pkglibdir").strip(" /\n") / "pgint.so"]


def test_exports_only_what_the_server_calls(build, pg_config):
    symbols = output("nm", "-D", "--defined-only", "-j", build / "src" / "postgres" / "pgint.so")
    assert set(symbols.split()) == {"Pg_magic_func", "_PG_init"}


def test_other_versions_are_refused(root, tmp_path):
    older = tmp_path / "pg_config"
    older.write_text("#!/bin/sh\necho PostgreSQL 15.4\n")
    older.chmod(0o755)
    configure = ["cmake", "-S", root, "-B", tmp_path / "build", f"-DPGINT_PG_CONFIG={older}"]
    result = subprocess.run(configure, capture_output=True, text=True)
    assert result.returncode != 0
    assert "supports PostgreSQL 16, 17 and 18" in " ".join(result.stderr.split())
