"""The clients that run a load.

Each through_* function returns the load's time in milliseconds, not counting the time to connect,
and the notices that the server sent.
"""

import os
import re
import socket
import struct
import subprocess
import time
from functools import cache
from pathlib import Path
from typing import Any

import psycopg
from support.server import Server

LIBPQ_SENDS = 8192


def run_program(server: Server, settings: str, program: str, *arguments: str) -> tuple[str, str]:
    result = subprocess.run(
        [server.bin / program, *arguments],
        env=server.client_environment() | {"PGOPTIONS": settings, "LC_ALL": "C"},
        capture_output=True,
        text=True,
    )
    if result.returncode != 0:
        raise RuntimeError(f"{program} failed:\n{result.stdout}{result.stderr}")
    return result.stdout, result.stderr


def _figure(pattern: str, output: str) -> float:
    [figure] = re.findall(pattern, output)
    return float(figure)


def through_pgbench(
    server: Server, settings: str, statement: str, clients: int, repeats: int
) -> tuple[float, str]:
    script = server.write("script.sql", statement.encode())
    arguments = "-n", f"-f{script}", f"-t{repeats}", f"-c{clients}", f"-j{clients}"
    output, notices = run_program(server, settings, "pgbench", *arguments)
    return 1000 * clients / _figure(r"tps = ([\d.]+)", output), notices


def through_psql(server: Server, settings: str, path: Path) -> tuple[float, str]:
    arguments = "-X", "-c", "\\timing on", "-c", f"\\copy t FROM '{path}'"
    output, notices = run_program(server, settings, "psql", *arguments)
    return _figure(r"Time: ([\d.]+) ms", output), notices


@cache
def _messages(path: Path) -> bytes:
    with path.open("rb") as rows:
        return b"".join([b"d" + struct.pack("!i", 4 + len(row)) + row for row in rows])


def send_messages(connection: psycopg.Connection[Any], path: Path) -> float:
    """Sends one CopyData message per row, in writes of libpq's size, and returns the milliseconds.

    The messages are built before the clock starts, or Python would be the bottleneck.
    """
    data = memoryview(_messages(path))
    start = time.perf_counter()
    with connection.cursor().copy("COPY t FROM STDIN"):  # noqa: SIM117
        with socket.socket(fileno=os.dup(connection.pgconn.socket)) as raw:
            raw.settimeout(60)
            for at in range(0, len(data), LIBPQ_SENDS):
                raw.sendall(data[at : at + LIBPQ_SENDS])
    return 1000 * (time.perf_counter() - start)


def through_messages(server: Server, settings: str, path: Path) -> tuple[float, str]:
    notices: list[str] = []
    with server.connect(options=settings) as connection:
        connection.add_notice_handler(lambda notice: notices.append(notice.message_primary or ""))
        return send_messages(connection, path), "\n".join(notices)


def _cpu_of_ended_backends(server: Server) -> float:
    """Waits for all client backends to exit, and returns the CPU milliseconds that they used."""
    postmaster = (server.data / "postmaster.pid").read_text().split()[0]
    while _has_backends(postmaster):
        time.sleep(0.01)
    ticks = Path(f"/proc/{postmaster}/stat").read_text().rpartition(")")[2].split()[13:15]
    return 1000 * sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def _has_backends(postmaster: str) -> bool:
    """Also counts zombies (their title is empty), whose CPU time the postmaster has yet
    to collect.
    """
    try:
        children = Path(f"/proc/{postmaster}/task/{postmaster}/children").read_text().split()
        titles = [Path(f"/proc/{child}/cmdline").read_text() for child in children]
    except OSError:
        return True
    return any(not title or "[local]" in title for title in titles)


def through_pg_restore(server: Server, settings: str, dump: Path) -> tuple[float, str]:
    """Measures the server's CPU time, because pg_restore itself is busy decompressing."""
    before = _cpu_of_ended_backends(server)
    _, notices = run_program(server, settings, "pg_restore", "-v", "-dpostgres", str(dump))
    return _cpu_of_ended_backends(server) - before, notices
