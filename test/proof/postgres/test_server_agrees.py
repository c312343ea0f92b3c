"""Runs generated COPY inputs through a real server. PGINT_COPY_CASES sets how many.

The program copy-cases prints each input with the reference's outcome, having checked that the
library agrees. Strings in this file stand for bytes, one character each.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from decimal import Context, Decimal
from enum import IntEnum, IntFlag

import pytest
from psycopg.pq import DiagnosticField, ExecStatus
from support.server import Server

Flag = IntFlag("Flag", "CSV HEADER HEADER_MATCH ON_ERROR_IGNORE CHECK_UTF8 MALFORMED KEEP LAX")
Cause = IntEnum(
    "Cause",
    """BAD_BYTES STRAY_LF STRAY_CR MARKER_NOT_ALONE MARKER_LINE_END BAD_ESCAPED_BYTES OPEN_QUOTE
    NO_DEFAULT HEADER_COUNT HEADER_NAME EXTRA_DATA MISSING_DATA BAD_INTEGER REJECT_LIMIT
    MARKER_CORRUPT BAD_VALUE""",
    start=3,
)
IN_A_VALUE = {Cause.BAD_INTEGER, Cause.BAD_VALUE, Cause.REJECT_LIMIT}
FORCE_NULL, FORCE_NOT_NULL, NO_DEFAULT = 1 << 16, 1 << 17, 1 << 18
DEFAULTS = {"date": "epoch", "timestamp": "epoch", "timestamptz": "epoch", "time": "allballs"}
DEFAULTS |= {"uuid": "0" * 32, "text": "42", "varchar": "42", "char": "42"}
TEXTS = ("text", "varchar", "char")
FROM_2000 = {"date": 10957, "timestamp": 10957 * 86400 * 10**6}
FROM_2000["timestamptz"] = FROM_2000["timestamp"]


def base_of(sql_type):
    return sql_type.split("(")[0]


def selected(sql_type, column):
    """The SQL that reads a column back. Most types use their binary form, which no
    setting changes.
    """
    base = base_of(sql_type)
    if base in TEXTS or base == "numeric":
        return f"trim_scale({column})" if base == "numeric" else f"{column}::text"
    send = f"{base}send" if base.startswith(("int", "float", "bool")) else f"{base}_send"
    return f"encode({send}({column}), 'hex')"


def as_selected(sql_type, value):
    """What selected() should return for a value in Arrow's layout.

    True stands for the column's DEFAULT, which is "42" for text and otherwise all zero bytes.
    """
    base = base_of(sql_type)
    if value is None or base in TEXTS:
        return "42" if value is True else value.rstrip(" ") if value and base == "char" else value
    size = {"bool": 1, "int2": 2, "int4": 4, "float4": 4, "date": 4, "uuid": 16}.get(base, 8)
    data = bytes(size) if value is True else value.encode("latin-1")
    number = int.from_bytes(data, "big" if base == "uuid" else sys.byteorder, signed=True)
    if base == "numeric":
        scale = int(sql_type[:-1].split(",")[1]) if "," in sql_type else 18
        return f"{Decimal(f'{number}e{-scale}').normalize(Context(prec=99)):f}"
    if base in FROM_2000:
        is_infinite = abs(number) == 2 ** (8 * size - 1) - 1
        number -= number < 0 if is_infinite else FROM_2000[base]
    return number.to_bytes(size, "big", signed=True).hex()


def literal(text):
    return "E'" + "".join(f"\\x{ord(c):02x}" for c in text) + "'"


def create_statement(case):
    columns = "".join(
        f", c{i} {sql_type}"
        + ("" if bits & NO_DEFAULT else f" DEFAULT '{DEFAULTS.get(base_of(sql_type), 0)}'")
        for i, (bits, sql_type) in enumerate(zip(case["types"], case["sql_types"], strict=True), 1)
    )
    return f"CREATE TEMP TABLE t (arrival int8 DEFAULT nextval('arrivals'){columns})"


def settings(case):
    order = {0: "DMY", 1: "DMY", 2: "MDY", 4: "YMD"}[case["date_order"]]
    offset = case.get("utc_offset", "UTC").replace("UTC", "+00")
    posix = offset.translate(str.maketrans("+-", "-+"))
    return f"SET LOCAL datestyle = 'ISO, {order}'; SET LOCAL timezone = '<any>{posix}'"


def column_list(case, having=0):
    return ", ".join(f"c{i}" for i, bits in enumerate(case["types"], 1) if bits & having == having)


def copy_statement(case, source):
    flags = case["flags"]
    options = ["FORMAT csv" if flags & Flag.CSV else "FORMAT text"]
    if flags & (Flag.HEADER | Flag.HEADER_MATCH):
        options.append("HEADER match" if flags & Flag.HEADER_MATCH else "HEADER true")
    if flags & Flag.ON_ERROR_IGNORE:
        options.append("ON_ERROR ignore, LOG_VERBOSITY verbose")
    if case["reject_limit"]:
        options.append(f"REJECT_LIMIT {case['reject_limit']}")
    for name in ("delimiter", "quote", "escape", "null", "default"):
        if name in case:
            options.append(f"{name} {literal(case[name])}")
    for name, bit in (("FORCE_NULL", FORCE_NULL), ("FORCE_NOT_NULL", FORCE_NOT_NULL)):
        if columns := column_list(case, bit):
            options.append(f"{name} ({columns})")
    return f"COPY t ({column_list(case)}) FROM {source} ({', '.join(options)})"


def text_of(data):
    return None if data is None else bytes(data).decode("latin-1")


class Database:
    """Talks to libpq directly, since messages and values need not be valid in any encoding."""

    def __init__(self, server, encoding):
        self.server, self.encoding, self.notices = server, encoding, []
        name = f"proof_{encoding.lower()}"
        with server.connect() as admin:
            admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}'")
        self.connection = server.connect(dbname=name)
        self.pq = self.connection.pgconn
        self.pq.nonblocking = 0
        self.pq.notice_handler = lambda notice: self.notices.append(
            text_of(notice.error_field(DiagnosticField.MESSAGE_PRIMARY))
        )
        self.run(f"SET client_encoding = '{encoding}'; CREATE TEMP SEQUENCE arrivals")

    def run(self, statement):
        result = self.pq.exec_(statement.encode())
        assert result.status in (ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK), result.error_message
        return [
            [text_of(result.get_value(row, column)) for column in range(result.nfields)]
            for row in range(result.ntuples)
        ]

    def copy(self, case):
        """Half of the cases use STDIN. A lax end marker in text format is always read from a file.

        PGINT_LAX_END_MARKER follows what the older servers do with a file.
        """
        data = case["data"].encode("latin-1")
        in_file = case["seed"] % 2 or case["flags"] & (Flag.LAX | Flag.CSV) == Flag.LAX
        source = f"'{self.server.write('case', data)}'" if in_file else "STDIN"
        result = self.pq.exec_(copy_statement(case, source).encode())
        if result.status == ExecStatus.COPY_IN:
            self.pq.put_copy_data(data)
            self.pq.put_copy_end()
            result = self.pq.get_result()
            assert self.pq.get_result() is None
        return result

    def outcome(self, case):
        self.notices.clear()
        self.run(f"BEGIN; {settings(case)}; {create_statement(case)}")
        result = self.copy(case)
        outcome = {"skipped": [n for n in self.notices if n.startswith("skipping row")]}
        if result.status == ExecStatus.COMMAND_OK:
            columns = ", ".join(selected(t, f"c{i}") for i, t in enumerate(case["sql_types"], 1))
            outcome["rows"] = self.run(f"SELECT {columns} FROM t ORDER BY arrival")
        else:
            for key in ("SQLSTATE", "MESSAGE_PRIMARY", "MESSAGE_HINT", "CONTEXT"):
                outcome[key] = text_of(result.error_field(DiagnosticField[key]))
            if outcome["MESSAGE_HINT"]:  # Before 18, the server spells this in lower case.
                outcome["MESSAGE_HINT"] = outcome["MESSAGE_HINT"].replace("datestyle", "DateStyle")
            # pgint's messages say UTF8, whatever the database's encoding.
            outcome["MESSAGE_PRIMARY"] = outcome["MESSAGE_PRIMARY"].replace(self.encoding, "UTF8")
        self.run("ROLLBACK")
        return outcome


def clipped(text, case):
    if len(text) <= 100:
        return text
    end = 100
    while case["flags"] & Flag.CHECK_UTF8 and ord(text[end]) >> 6 == 2:
        end -= 1
    return text[:end] + "..."


def context_of(error, case):
    context = f"COPY t, line {error['line']}"
    if error["cause"] in IN_A_VALUE:
        return f'{context}, column c{error["column"] + 1}: "{clipped(error["value"], case)}"'
    if Cause.BAD_ESCAPED_BYTES <= error["cause"] <= Cause.MISSING_DATA:
        return f'{context}: "{clipped(error["row"], case)}"'
    return context


def errors_of(case):
    return [record for record in case["records"] if isinstance(record, dict)]


def expected_outcome(case):
    skipped = [
        f"skipping row due to data type incompatibility at line {error['line']} "
        f'for column "c{error["column"] + 1}": "{clipped(error["value"], case)}"'
        for error in errors_of(case)
        if not error["fatal"] or error["cause"] == Cause.REJECT_LIMIT
    ]
    fatal = [error for error in errors_of(case) if error["fatal"]]
    if "refusal" in case:
        report = (case["refusal"], case["why"], None, None)
    elif fatal:
        error = fatal[0]
        report = (error["sqlstate"], error["message"], error.get("hint"), context_of(error, case))
    else:
        rows = [record for record in case["records"] if isinstance(record, list)]
        rows = [list(map(as_selected, case["sql_types"], row)) for row in rows]
        return {"skipped": skipped, "rows": rows}
    keys = ("SQLSTATE", "MESSAGE_PRIMARY", "MESSAGE_HINT", "CONTEXT")
    return {"skipped": skipped} | dict(zip(keys, report, strict=True))


def without_stale_column(outcome, case):
    """Corrects the server's CONTEXT, which right after a skipped row still names that
    row's column.
    """
    *_, before, last = [None, None, *case["records"]]
    if isinstance(before, dict) and outcome.get("CONTEXT") and isinstance(last, dict):
        stale = context_of(before | {"line": last["line"]}, case)
        names_stale_column = outcome["CONTEXT"].split(":")[0] == stale.split(":")[0]
        if names_stale_column and last["cause"] not in IN_A_VALUE:
            return outcome | {"CONTEXT": context_of(last, case)}
    return outcome


@pytest.fixture
def databases(version, pg_config_of):
    """Two databases, keyed by whether they validate UTF-8."""
    with Server(pg_config_of(version), {"fsync": "off"}) as server:
        both = {True: Database(server, "UTF8"), False: Database(server, "SQL_ASCII")}
        yield both
        for database in both.values():
            database.connection.close()


def suits(case, version):
    """Whether this version can judge the case. Older ones lack options, and word refusals
    differently.
    """
    if any(error["is_beyond_postgres"] for error in errors_of(case)):
        return False
    if version == 18 or not case["flags"] & Flag.LAX:
        return version == 18 and not case["flags"] & Flag.LAX
    skips = case["flags"] & Flag.ON_ERROR_IGNORE
    return not ("refusal" in case or case["reject_limit"] or (skips and version == 16))


@pytest.mark.parametrize("version", [16, 17, 18])
def test_server_agrees(databases, build, version):
    count = int(os.environ.get("PGINT_COPY_CASES", "4000"))
    seen = Counter()
    command = [build / "test" / "proof" / "copy-cases", str(count)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as cases:
        for case in map(json.loads, cases.stdout):
            seen["generated"] += 1
            if not suits(case, version):
                continue
            outcome = databases[bool(case["flags"] & Flag.CHECK_UTF8)].outcome(case)
            assert without_stale_column(outcome, case) == expected_outcome(case), (
                f"seed {case['seed']}: {copy_statement(case, 'STDIN')} {case['data'][:500]!r}"
            )
            seen[
                "refused" if "refusal" in case else "loaded" if "rows" in outcome else "failed"
            ] += 1
            seen.update({Cause(error["cause"]).name for error in errors_of(case)})
    print(dict(seen))
    assert cases.returncode == 0 and seen["generated"] == count and seen["loaded"]
    of_old_versions = {Cause.MARKER_LINE_END, Cause.MARKER_CORRUPT}
    expected = set(Cause) - {Cause.MARKER_CORRUPT} if version == 18 else of_old_versions
    assert all(seen[cause.name] for cause in expected), "some kind of error was never generated"
