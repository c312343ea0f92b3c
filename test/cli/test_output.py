"""However a run fails, it leaves nothing that passes for a whole output."""

import os
import pty
import resource
import signal
import subprocess
import time

import pytest

ROWS = b"1\t2\n" * 200_000
FLAGS = ["--columns", "int4,int4"]


def test_bad_data_leaves_the_old_output(pgint):
    (pgint.folder / "out").write_bytes(b"old")
    pgint.clean(ROWS + b"x\t1\n", *FLAGS, "-o", "out", status=1)
    assert pgint.files() == {"in": ROWS + b"x\t1\n", "out": b"old"}


def test_a_failed_write_leaves_nothing(pgint):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    result = pgint.run("clean", "-", *FLAGS, "-o", "out", input=ROWS, preexec_fn=limit)
    assert (result.returncode, pgint.files()) == (3, {})


def test_a_missing_input_is_an_io_failure(pgint):
    assert (pgint.run("clean", "absent", "-o", "out").returncode, pgint.files()) == (3, {})


@pytest.mark.parametrize("output", ["out", "-"])
def test_a_signal(pgint, output):
    with subprocess.Popen(
        [pgint.program, "clean", "-", *FLAGS, "-o", output, "--rejects", "bad"],
        cwd=pgint.folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        while not pgint.files() and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
        written = process.stdout.read()
    assert (process.returncode, pgint.files()) == (-signal.SIGTERM, {})
    assert (b"\\." in written) == (output == "-")


@pytest.mark.parametrize("flags", ["-o in", "-o link", "--rejects hard", "-o x --rejects ./x"])
def test_no_output_overwrites_the_input_or_the_other(pgint, flags):
    (pgint.folder / "in").write_bytes(b"")
    (pgint.folder / "link").symlink_to("in")
    os.link(pgint.folder / "in", pgint.folder / "hard")
    pgint.clean(b"1,2\n", *flags.split(), status=2)
    assert pgint.files() == dict.fromkeys(["in", "link", "hard"], b"1,2\n")


def test_output_keeps_its_link_and_its_mode(pgint):
    real = pgint.folder / "real"
    real.touch(0o600)
    (pgint.folder / "out").symlink_to("real")
    pgint.clean(b"1,2\n", "-o", "out")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"1\t2\n", 0o600)


def test_copy_refuses_what_a_failed_run_wrote(pgint, server):
    import psycopg

    output = pgint.clean(b"1\t2\nx\t3\n", *FLAGS, status=1).stdout
    assert output.startswith(b"1\t2\n")
    with server.connect() as connection:
        connection.execute("CREATE TEMP TABLE t (a int, b int)")
        with (
            pytest.raises(psycopg.errors.BadCopyFileFormat),
            connection.cursor().copy("COPY t FROM STDIN (ON_ERROR ignore)") as copy,
        ):
            copy.write(output)


def test_a_terminal_gets_progress_and_no_control_bytes(pgint):
    ours, theirs = pty.openpty()
    pgint.run("clean", "-", input=b"1,\x1b[2J\n", stdout=theirs)
    assert os.read(ours, 100).startswith(b"1\t\\x1b[2J")

    command = [pgint.program, "check", "-", "--format", "text", "-j", "1", *FLAGS]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=theirs, stderr=theirs) as process:
        process.stdin.write(ROWS)
        time.sleep(0.6)
        process.stdin.write(ROWS)
    os.close(theirs)
    shown = b""
    while b"would load" not in shown:
        shown += os.read(ours, 4096)
    os.close(ours)
    assert b"checking: " in shown
