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
        process.stdin.write(ROWS[:100_000])  # More than a pipe holds, so the run has begun.
        process.stdin.flush()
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


# ---- Through a real psql ----

MANY = b"123456\n" * 300_000


@pytest.fixture
def loader(server):
    """Starts psql on a stream or a file. `rows` tells what it has committed."""

    class Loader:
        def start(self, stream):
            copy = "\\copy loaded FROM pstdin (ON_ERROR ignore)"
            return subprocess.Popen(
                [server.bin / "psql", "-Xq", "-c", copy],
                stdin=stream,
                stderr=subprocess.DEVNULL,
                env=server.client_environment(),
            )

        def rows(self, psql):
            psql.wait(60)
            return connection.execute("SELECT count(*) FROM loaded").fetchone()[0]

    with server.connect() as connection:
        connection.execute("CREATE TABLE loaded (a int)")
        yield Loader()
        connection.execute("DROP TABLE loaded")


def start_cleaning(pgint, output):
    return subprocess.Popen(
        [pgint.program, "clean", "-", "--columns", "int4", "-j", "2"],
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


@pytest.mark.parametrize("names", ["", "KILL", "SEGV", "BUS", "PROF", "TERM TERM", "INT KILL"])
def test_psql_loads_all_or_nothing(pgint, loader, names):
    with start_cleaning(pgint, subprocess.PIPE) as process:
        psql = loader.start(process.stdout)
        process.stdin.write(MANY)
        process.stdin.flush()
        for name in names.split():
            os.killpg(process.pid, signal.Signals["SIG" + name])
    assert loader.rows(psql) == (0 if names else 300_000)


def test_a_redirected_file_loads_only_once_it_is_whole(pgint, loader):
    path = pgint.folder / "out"
    with path.open("wb") as out, start_cleaning(pgint, out) as process:
        process.stdin.write(MANY)
        process.stdin.flush()
        with path.open("rb") as so_far:
            assert path.stat().st_size and loader.rows(loader.start(so_far)) == 0
    assert path.read_bytes() == MANY


@pytest.mark.parametrize("mode", ["wb", "ab"])
@pytest.mark.parametrize("most", [10, 1000, 500_000])
def test_a_file_that_cannot_grow_does_not_load(pgint, loader, mode, most):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

    path = pgint.folder / "out"
    with path.open(mode) as out:
        result = pgint.run(
            "clean", "-", "--columns", "int4", input=MANY, stdout=out, preexec_fn=limit
        )
    with path.open("rb") as written:
        assert (result.returncode, loader.rows(loader.start(written))) == (3, 0)


# ---- Files that change ----


@pytest.mark.parametrize("change", ["shrinks", "grows", "is rewritten"])
def test_a_file_that_changes_between_the_passes(pgint, change):
    path = pgint.folder / "in"
    path.write_bytes(ROWS * 8)
    os.utime(path, (0, 0))
    with subprocess.Popen(
        [pgint.program, "clean", path, "-j", "1"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.read(1)  # The second pass has begun, and waits for this pipe.
        with path.open("r+b") as file:
            file.seek(len(ROWS) * {"shrinks": 4, "grows": 8, "is rewritten": 7}[change])
            file.truncate() if change == "shrinks" else file.write(b"3\t4\n")
        written, said = process.communicate()
    assert process.returncode == 3 and written.endswith(b"incomplete\n")
    assert b"has changed" in said


# ---- Where -o leads ----


def test_output_follows_a_dangling_link(pgint):
    (pgint.folder / "sub").mkdir()
    (pgint.folder / "sub" / "next").symlink_to("real")
    (pgint.folder / "out").symlink_to("sub/next")
    pgint.clean(b"1,2\n", "-o", "out")
    assert (pgint.folder / "out").is_symlink()
    assert (pgint.folder / "sub" / "real").read_bytes() == b"1\t2\n"


def test_output_keeps_its_owner(pgint):
    out = pgint.folder / "out"
    out.touch()
    owner = (
        (1234, 2345) if os.geteuid() == 0 else (os.geteuid(), [os.getegid(), *os.getgroups()][-1])
    )
    os.chown(out, *owner)
    pgint.clean(b"1,2\n", "-o", "out")
    assert (out.stat().st_uid, out.stat().st_gid) == owner


@pytest.mark.parametrize("folder", ["/dev/fd", "/proc/self/fd"])
def test_a_descriptor_is_appended_to(pgint, folder):
    path = pgint.folder / "log"
    path.write_bytes(b"0\t0\n")
    with path.open("ab") as log:
        name = f"{folder}/{log.fileno()}"
        pgint.run("clean", "-", "-o", name, input=b"1,2\n", pass_fds=[log.fileno()])
    assert path.read_bytes() == b"0\t0\n1\t2\n"
