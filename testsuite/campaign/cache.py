"""Results that do not depend on the plugin, shared by all runs and shards."""
import json
import sqlite3
import threading
from typing import Any

from harness.sources import cache_folder


class Cache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._database = sqlite3.connect(
            cache_folder() / "results-1.sqlite",
            timeout=600,
            isolation_level=None,
            check_same_thread=False,
        )
        self._database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value TEXT)"
        )

    def get(self, key: str) -> Any:
        with self._lock:
            rows = self._database.execute("SELECT value FROM results WHERE key = ?", [key])
            found = rows.fetchall()
        return json.loads(found[0][0]) if found else None

    def put(self, key: str, value: Any) -> None:
        with self._lock:
            self._database.execute("REPLACE INTO results VALUES (?, ?)", [key, json.dumps(value)])
