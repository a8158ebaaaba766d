"""A PostgreSQL server of the tests' own, on loopback.

`python -m tests.postgres COMMAND...` runs a command whose Django tests use it.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path


def programs():
    """The folder that has them, which Debian keeps off the PATH."""
    if os.name != "posix":
        return None
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(each).parent for each in found if each), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    PASSWORD = "hush@hush"

    def __init__(self, within=None, *, durable=True):
        self.folder, self.port = Path(tempfile.mkdtemp(dir=within)), free_port()
        self.numbers, self.durable = count(), durable
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root

    def __enter__(self):
        (self.folder / "password").write_text(self.PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb",
            "--no-sync",
            "--username=hall",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
        )
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={'on' if self.durable else 'off'}"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self):
        """Without warning, as a power cut would."""
        if (self.folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--mode=immediate")

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def url(self, name="postgres"):
        return f"postgresql://hall:hush%40hush@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        import psycopg

        name = f"hall{next(self.numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments, "--pgdata=data"]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    if not programs():
        sys.exit("PostgreSQL is not installed.")
    with Postgres(durable=False) as postgres:
        sys.exit(
            subprocess.call(sys.argv[1:], env=os.environ | {"TESTED_DATABASE_URL": postgres.url()})
        )
