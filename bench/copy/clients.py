"""The clients that run a load.

Each through_* function returns the load's elapsed time in milliseconds, and the notices that the
server sent. Only pg_restore's time includes connecting.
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


def through_pg_restore(server: Server, settings: str, dump: Path) -> tuple[float, str]:
    start = time.perf_counter()
    _, notices = run_program(server, settings, "pg_restore", "-v", "-dpostgres", str(dump))
    return 1000 * (time.perf_counter() - start), notices
