"""Compares generated loads with the module on and off. PGINT_SEEDS makes the run longer."""

import contextlib
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from module.harness import PREPARE, SEEDS, Session
from module.loads import DATABASES, draw_load

LOADS_PER_SEED = 150
SQLSTATES_OF_A_MALFORMED_ROW = "22P04", "22021"


class SessionWithoutStaleValues(Session):
    """Strips from CONTEXT a value that the server does not report reliably.

    If the row after a skipped one is malformed, the server's CONTEXT still names the skipped row's
    column, and quotes it through a stale pointer, possibly into freed memory.
    """

    def finish(self, failure=None):
        outcome = super().finish(failure)
        if (
            outcome.error
            and outcome.error.sqlstate in SQLSTATES_OF_A_MALFORMED_ROW
            and outcome.error.context
        ):
            context = re.sub(
                r'(?s)^(COPY t, line \d+, column \w+): ".*', r"\1", outcome.error.context
            )
            outcome.error = replace(outcome.error, context=context)
        return outcome


@pytest.fixture(scope="module")
def sessions(cluster):
    """One session for each database encoding."""
    with contextlib.ExitStack() as stack, cluster.connect() as connection:
        opened = {}
        for encoding in DATABASES:
            name = f"loads_{encoding.lower()}"
            connection.execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
            opened[encoding] = stack.enter_context(SessionWithoutStaleValues(cluster, dbname=name))
            # A SQL_ASCII file can put any bytes in a table, so fetch results as undecoded bytes.
            opened[encoding].run(f"{PREPARE}; SET client_encoding = SQL_ASCII")
        yield opened


@pytest.mark.parametrize("seed", range(SEEDS))
def test_generated_loads(cluster, sessions, seed):
    seen = Counter()
    for number in range(LOADS_PER_SEED):
        load = draw_load(Random(f"{cluster.version} {seed} {number}"), cluster.version)
        outcome = sessions[load.database].agree(
            load.setup,
            load.statement,
            load.data,
            load.contents,
            before=load.before,
            cuts=load.cuts,
            keeps_apart=load.keeps_apart,
        )
        seen["failed"] += outcome.error is not None
        seen["own loop"] += outcome.rows_read > 0 and "own loop" in outcome.detail
        seen["server's loop"] += outcome.rows_read > 0 and "PostgreSQL's loop" in outcome.detail
    for session in sessions.values():
        session.run("VACUUM")  # Otherwise the rolled-back tables bloat the catalogs.

    # Check the generator too: enough of its loads must fail, and enough must reach each loop.
    assert seen["failed"] >= 10 and seen["own loop"] >= 10, seen
    assert seen["server's loop"] >= 5 or cluster.version < 18, seen
