"""Which of the web app's scripts import which."""

import posixpath
import re
from collections.abc import Callable

IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)


def with_imports(text_of: Callable[[str], str], *roots: str) -> list[str]:
    """With all that they import, each script after its imports. The app has no import circle."""
    order: list[str] = []

    def add(name: str) -> None:
        if name not in order:
            for _, target in IMPORT.findall(text_of(name)):
                add(resolved(name, target))
            order.append(name)

    for root in roots:
        add(root)
    return order


def resolved(importer: str, target: str) -> str:
    return posixpath.normpath(f"{importer}/../{target}")
