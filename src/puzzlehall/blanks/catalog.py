"""Stores the verified examples and the allowed symbols in SQLite.

The file is only a cache, which `building` can always make again.
"""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from msgspec import convert

from puzzlehall.blanks.easiness import is_easy
from puzzlehall.blanks.examples import NUMPY, Draft, Example, Symbol, uses_numpy
from puzzlehall.blanks.rarity import Rarity, rarity_of

BASICS = "Basics"

_FORMAT = 2
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS versions (track TEXT PRIMARY KEY, version TEXT);
CREATE TABLE IF NOT EXISTS symbols (
    track TEXT, name TEXT, title TEXT, category TEXT, summary TEXT, usage TEXT,
    PRIMARY KEY (track, title));
CREATE TABLE IF NOT EXISTS examples (
    id TEXT UNIQUE, track TEXT, source TEXT, category TEXT,
    topic TEXT,  -- its category before any merging
    numpy INTEGER, rarity INTEGER, easy INTEGER, basic INTEGER,
    blanks INTEGER,  -- NULL until it is verified, and -1 if it is faulty
    draft TEXT, example TEXT);
CREATE INDEX IF NOT EXISTS playable ON examples
    (track, blanks, category, topic, numpy, rarity, easy, basic, id);
CREATE TABLE IF NOT EXISTS uses (
    title TEXT, id TEXT REFERENCES examples (id) ON DELETE CASCADE, name TEXT, blank INTEGER);
CREATE INDEX IF NOT EXISTS uses_title ON uses (title);
CREATE INDEX IF NOT EXISTS uses_name ON uses (name);
CREATE INDEX IF NOT EXISTS uses_id ON uses (id);
PRAGMA user_version = {_FORMAT};
"""
_EMPTYING = "".join(
    f"DROP TABLE IF EXISTS {table};" for table in ("uses", "examples", "symbols", "versions")
)
_AMONG = "id IN (SELECT value FROM json_each(?))"
# SQLite's own check covers the file's structure, but not the JSON in its rows.
_GARBLED = (
    "SELECT 1 FROM examples WHERE NOT json_valid(draft) OR blanks >= 0 AND NOT json_valid(example)"
)


class Progress(NamedTuple):
    """How many of a track's examples have been checked, and how many there are."""

    done: int
    total: int

    @property
    def is_complete(self) -> bool:
        return 0 < self.total <= self.done


@dataclass(frozen=True)
class Catalog:
    path: Path

    def prepare(self) -> None:
        """Creates the file if it is missing, and empties it if it is damaged or out of date."""
        try:
            with self._writing() as database:
                if database.execute("PRAGMA user_version").fetchone() != (_FORMAT,):
                    database.executescript(_EMPTYING + _SCHEMA)
                verdict = database.execute("PRAGMA quick_check").fetchone()
                if verdict != ("ok",) or database.execute(_GARBLED).fetchone():
                    raise sqlite3.DatabaseError
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            self.path.unlink()
            self.prepare()

    def version(self, track: str) -> str | None:
        rows = self._rows("SELECT version FROM versions WHERE track = ?", track)
        return rows[0][0] if rows else None

    def progress(self, track: str) -> Progress:
        rows = self._rows("SELECT count(blanks), count(*) FROM examples WHERE track = ?", track)
        return Progress(*rows[0]) if rows else Progress(0, 0)

    def counts(self, track: str, among: Iterable[str] | None = None) -> dict[str, int]:
        """Counts the playable examples in each category, or only those whose ids are `among`.

        An example under Basics is also counted in its own category.
        """
        playable, values = "FROM examples WHERE track = ? AND blanks > 0", [track]
        if among is not None:
            playable += f" AND {_AMONG}"
            values.append(json.dumps(list(among)))
        counts = self._rows(f"SELECT '{BASICS}', count(*) {playable} AND basic", *values)
        counts += self._rows(f"SELECT category, count(*) {playable} GROUP BY 1 ORDER BY 1", *values)
        merged = Counter[str]()  # A host's pack may have a category that is named Basics too.
        for category, count in counts:
            merged[category] += count
        return dict(+merged)

    def ids(self, track: str, category: str = "", blanks: int = 1, easy: bool = False) -> list[str]:
        """Returns the ids of the examples in which at least `blanks` symbols can be blanked.

        Without a category, NumPy's are left out. With `easy`, so are those that suit no beginner.
        """
        query = (
            "SELECT id FROM examples WHERE track = ?1 AND blanks >= ?3 AND easy >= ?4"
            f" AND (?2 IN (category, topic) OR ?2 = '{BASICS}' AND basic"
            f" OR ?2 = '' AND NOT numpy OR ?2 = '{NUMPY}' AND numpy) ORDER BY id"
        )
        return [row[0] for row in self._rows(query, track, category, blanks, easy)]

    def sharp(self, among: Iterable[str], blanks: int) -> list[str]:
        """Returns those of these ids whose examples have at least `blanks` sharp blanks."""
        query = (
            f"SELECT id FROM examples WHERE {_AMONG} AND ? <= (SELECT count(*)"
            " FROM json_each(example, '$.blanks') WHERE json_extract(value, '$.sharp'))"
        )
        return [row[0] for row in self._rows(query, json.dumps(list(among)), blanks)]

    def rarities(self, track: str) -> dict[str, int]:
        """Maps each playable example's id to its Rarity."""
        query = "SELECT id, rarity FROM examples WHERE track = ? AND blanks > 0"
        return dict(self._rows(query, track))

    def hiding(self, track: str, names: Iterable[str], numpy: bool) -> dict[str, list[str]]:
        """Maps each symbol to the examples, with NumPy or without, in which it can be blanked."""
        query = (
            "SELECT name, json_group_array(id) FROM uses JOIN examples USING (id)"
            " WHERE name IN (SELECT value FROM json_each(?)) AND blank AND track = ? AND numpy = ?"
            " GROUP BY name"
        )
        rows = self._rows(query, json.dumps(list(names)), track, numpy)
        return {name: json.loads(ids) for name, ids in rows}

    def playable(self, track: str) -> list[Example]:
        return self._examples("WHERE track = ? AND blanks > 0", track)

    def example(self, example_id: str) -> Example | None:
        found = self._examples("WHERE id = ?", example_id)
        return found[0] if found else None

    def examples(self, ids: Iterable[str]) -> list[Example]:
        return self._examples(f"WHERE {_AMONG}", json.dumps(list(ids)))

    def examples_using(self, track: str, symbol: Symbol) -> list[Example]:
        """Returns the examples that use the symbol: its own first, and then the shortest.

        Only NumPy's symbols have examples that use NumPy.
        """
        joined = "JOIN uses USING (id) WHERE track = ? AND title = ? AND numpy <= ?"
        found = self._examples(joined, track, symbol.title, symbol.category.startswith(NUMPY))
        return sorted(found, key=lambda each: (each.subject != symbol.name, len(each.code)))

    def symbols(self, track: str) -> list[Symbol]:
        query = "SELECT name, title, category, summary, usage FROM symbols WHERE track = ?"
        return [Symbol(*row) for row in self._rows(query + " ORDER BY title", track)]

    def uses(self) -> dict[str, int]:
        """Maps each symbol's title to the number of examples that use it."""
        return dict(self._rows("SELECT title, count(*) FROM uses GROUP BY title"))

    def pending(self, track: str) -> list[Draft]:
        query = "SELECT draft FROM examples WHERE track = ? AND blanks IS NULL ORDER BY rowid"
        return [Draft(**json.loads(row[0])) for row in self._rows(query, track)]

    def begin(
        self,
        track: str,
        version: str,
        symbols: Iterable[Symbol],
        drafts: Sequence[Draft],
    ) -> None:
        """Replaces a track's contents."""
        with self._writing() as database:
            for table in ("versions", "symbols", "examples"):
                database.execute(f"DELETE FROM {table} WHERE track = ?", [track])
            database.execute("INSERT INTO versions VALUES (?, ?)", [track, version])
            rows = [(track, *astuple(symbol)) for symbol in symbols]
            database.executemany("INSERT OR IGNORE INTO symbols VALUES (?, ?, ?, ?, ?, ?)", rows)
            _add(database, "engine", drafts)

    def set_packs(self, track: str, drafts: Sequence[Draft]) -> None:
        """Replaces the examples from the host's packs. Unchanged ones are not checked again."""
        wanted = {_json_of(draft) for draft in drafts}
        with self._writing() as database:
            query = "SELECT id, draft FROM examples WHERE track = ? AND source = 'host'"
            gone = [row[:1] for row in database.execute(query, [track]) if row[1] not in wanted]
            database.executemany("DELETE FROM examples WHERE id = ?", gone)
            _add(database, "host", drafts)

    def record_verification(
        self, draft: Draft, example: Example | None, titles: dict[str, str]
    ) -> None:
        """Records the outcome of checking a draft, where `example` is None if it was faulty.

        `titles` maps the name of each symbol that it uses to that symbol's title.
        """
        values = {
            "id": draft.id,
            "blanks": len(example.blanks) if example else -1,
            "example": example and _json_of(example),
            "rarity": rarity_of(draft.track, titles.values()),
            "easy": example and is_easy(example, titles.values()),
        }
        query = (  # A host's examples were chosen for the hall's players, so none counts as rare.
            "UPDATE examples SET blanks = :blanks, example = :example,"
            " rarity = :rarity * (source = 'engine'), easy = :easy OR source = 'host',"
            f" basic = :easy AND :rarity = {Rarity.EVERYDAY} AND source = 'engine' AND NOT numpy"
            " WHERE id = :id AND blanks IS NULL"
        )
        with self._writing() as database:
            if database.execute(query, values).rowcount and example:
                uses = [
                    (title, draft.id, name, name in example.blanks)
                    for name, title in titles.items()
                ]
                database.executemany("INSERT INTO uses VALUES (?, ?, ?, ?)", uses)

    def merge(self, track: str, category: str, into: str) -> None:
        query = (
            "UPDATE examples SET category = ?1, example = json_set(example, '$.category', ?1)"
            " WHERE track = ?2 AND category = ?3 AND source = 'engine'"
        )
        with self._writing() as database:
            database.execute(query, [into, track, category])

    def _examples(self, condition: str, *values: object) -> list[Example]:
        rows = self._rows(f"SELECT example FROM examples {condition} AND blanks >= 0", *values)
        return [convert(json.loads(row[0]), Example) for row in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        """Runs a query and returns its rows, or none if the file is missing or damaged."""
        # `Path.as_uri` would name a host for a Windows share, and SQLite refuses that.
        uri = f"file:{quote(os.fsencode(self.path), safe='')}?mode=rw"
        try:
            with closing(sqlite3.connect(uri, timeout=20, uri=True)) as database:
                return database.execute(query, values).fetchall()
        except sqlite3.DatabaseError:
            return []

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with closing(
            sqlite3.connect(self.path, timeout=20, isolation_level="IMMEDIATE")
        ) as database:
            database.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL")
            with database:
                yield database


def _json_of(record: Draft | Example) -> str:
    return json.dumps(asdict(record))


def _add(database: sqlite3.Connection, source: str, drafts: Sequence[Draft]) -> None:
    query = (
        "INSERT OR IGNORE INTO examples (id, track, source, category, topic, numpy, draft)"
        " VALUES (?1, ?2, ?3, ?4, ?4, ?5, ?6)"
    )
    rows = [
        (
            each.id,
            each.track,
            source,
            each.category,
            uses_numpy(each.track, each.code),
            _json_of(each),
        )
        for each in drafts
    ]
    database.executemany(query, rows)
