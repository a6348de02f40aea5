"""What the models made of the archive's texts, kept between readers and runs.

It is lent to a home before a refresh, which then finds those texts already analysed.
"""

import sys
from contextlib import contextmanager
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from tempfile import gettempdir

from pria.assistant.context import open_context

FOLDER = Path(gettempdir()) / "pria-real-days"


def share_hash_key(home):
    """Texts are known by a keyed hash, so all homes of the replay need one key."""
    with open_context(home) as context:
        context.store.run("UPDATE hash_key SET secret = zeroblob(32)")


@contextmanager
def lent_to(home, languages):
    with _attached(home, languages) as (store, columns):
        store.run(f"INSERT OR IGNORE INTO analyses ({columns}) SELECT {columns} FROM kept.texts")
    yield
    with _attached(home, languages) as (store, columns):
        store.run(f"INSERT OR IGNORE INTO kept.texts SELECT {columns} FROM analyses")


@contextmanager
def _attached(home, languages):
    FOLDER.mkdir(exist_ok=True)
    with open_context(home) as context:
        store = context.store
        columns = store.value(
            "SELECT group_concat(name) FROM pragma_table_info('analyses') WHERE NOT pk"
        )
        version = sha256(f"{columns} {languages == ('en',)}".encode() + _analyser_source())
        store.run("ATTACH ? AS kept KEY ''", [str(FOLDER / f"{version.hexdigest()[:12]}.db")])
        store.run(f"CREATE TABLE IF NOT EXISTS kept.texts ({columns}, UNIQUE (text_hash))")
        yield store, columns


def _analyser_source():
    """The analyser's code and that of the modules it names, so that a change there starts anew."""
    sources, waiting = {}, [import_module("pria.language.analyser")]
    while waiting:
        module = waiting.pop()
        sources[module.__name__] = Path(module.__file__).read_bytes()
        used = {str(getattr(value, "__module__", "")) for value in vars(module).values()}
        waiting += [sys.modules[n] for n in used - set(sources) if n.startswith("pria.language.")]
    return b"".join(sources[name] for name in sorted(sources))
