"""A throwaway PostgreSQL cluster, reached through a socket in its own folder."""

import os
import pwd
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

import psycopg

# Stops and removes the cluster when its stdin closes, which happens however this process ends, even
# by SIGKILL.
_CLEAN_UP = 'read -r _; "$1" stop -w -m immediate -D "$2/data"; rm -rf "$2"'


class Server:
    """As a context manager, it starts the cluster and removes it afterwards.

    `folder` is readable by the server, which does not run as root: put files for it there.
    If `settings` has listen_addresses, clients connect there instead.
    """

    def __init__(self, pg_config: str, settings: dict[str, str] | None = None) -> None:
        self.bin = Path(subprocess.check_output([pg_config, "--bindir"], text=True).strip())
        release = subprocess.check_output([pg_config, "--version"], text=True)
        self.version = int(re.findall(r"\d+", release)[0])
        self.folder = Path(tempfile.mkdtemp(prefix="pgint-"))
        self.data = self.folder / "data"
        self.log = self.folder / "log"
        self._settings = {
            "listen_addresses": "",
            "unix_socket_directories": str(self.folder),
            "port": "5432",
            **(settings or {}),
        }
        self._host = self._settings["listen_addresses"] or str(self.folder)
        self._port = self._settings["port"]
        self._owner: dict[str, Any] = {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def __enter__(self) -> Self:
        self._cleaner = subprocess.Popen(
            ["sh", "-c", _CLEAN_UP, "sh", self.bin / "pg_ctl", self.folder],
            cwd="/",
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Out of reach of Ctrl-C.
            **self._owner,
        )
        try:
            self._run("initdb", "--no-sync", "-U", "postgres", "-E", "UTF8", "--locale=C")
            with (self.data / "postgresql.conf").open("a") as conf:
                conf.writelines(f"{name} = '{value}'\n" for name, value in self._settings.items())
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._cleaner.communicate()

    def start(self) -> None:
        """$PGINT_SERVER_PRELOAD names a library to load into it first, such as ASan's runtime."""
        preload = os.environ.get("PGINT_SERVER_PRELOAD", "")
        self._run("pg_ctl", "start", "-w", "-l", str(self.log), LD_PRELOAD=preload)

    def stop(self, mode: str = "fast") -> None:
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def connect(
        self, user: str = "postgres", dbname: str = "postgres", options: str = ""
    ) -> psycopg.Connection[Any]:
        place: dict[str, Any] = {"host": self._host, "port": self._port, "dbname": dbname}
        return psycopg.connect(user=user, options=options, autocommit=True, **place)

    def client_environment(self) -> dict[str, str]:
        """Points psql and pgbench at this cluster, whatever the caller's own settings."""
        others = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        return others | {"PGHOST": self._host, "PGPORT": self._port, "PGUSER": "postgres"}

    def write(self, name: str, content: bytes) -> Path:
        """Makes a file that the server can read."""
        path = self.folder / name
        path.write_bytes(content)
        path.chmod(0o644)
        return path

    def _run(self, program: str, *arguments: str, **environment: str) -> None:
        result = subprocess.run(
            [self.bin / program, "-D", self.data, *arguments],
            cwd=self.folder,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            **self._owner,
        )
        if result.returncode != 0:
            log = self.log.read_text(errors="replace") if self.log.exists() else ""
            raise RuntimeError(f"{program} failed:\n{result.stdout}{result.stderr}{log}")
