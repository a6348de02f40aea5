"""Join the scripts of the phone's front page into one, and its styles into another.

Each file costs a trip through the service worker, and seventy trips took most of the time from
opening the app to seeing the edition.
"""

import posixpath
import re

from pria.daemon.app_imports import IMPORT, resolved, with_imports

_MAIN, _WORKER, _PAGE, _STYLES = "js/main.js", "sw.js", "index.html", "css/app.css"
_LOADED_AT_ONCE = ("js/phone/phone.js", "js/views/today.js")

_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_STYLESHEET = re.compile(r' *<link rel="stylesheet" href="([^"]+)">\n')


def linked(files: dict[str, bytes]) -> dict[str, bytes]:
    """The same app. A joined script leaves a stub at its address, for views that load later."""
    texts = {n: file.decode() for n, file in files.items() if n.endswith((".js", ".css", ".html"))}
    texts = {name: text.replace("\r\n", "\n") for name, text in texts.items()}
    joined = with_imports(texts.__getitem__, *_LOADED_AT_ONCE, _MAIN)[:-1]
    # The service worker has no page, so it needs its own scripts whole.
    whole = with_imports(texts.__getitem__, _WORKER)
    stubs = {name: _stub(name, texts[name]) for name in joined if name not in whole}
    modules = "".join(
        f'modules["{name}"] = (() => {{\n{_body(name, texts[name], joined)}\n'
        f"return {_exports(texts[name])};\n}})();\n"
        for name in joined
    )
    main = f"export const modules = {{}};\n{modules}{{\n{_body(_MAIN, texts[_MAIN], joined)}}}\n"
    styles = "".join(texts[name] for name in _STYLESHEET.findall(texts[_PAGE]))
    page = _STYLESHEET.sub("", texts[_PAGE]).replace(
        "</head>", f'  <link rel="stylesheet" href="{_STYLES}">\n  </head>'
    )
    changed = stubs | {_MAIN: main, _STYLES: styles, _PAGE: page}
    return files | {name: text.encode() for name, text in changed.items()}


def _body(name: str, text: str, joined: list[str]) -> str:
    def now(match: re.Match[str]) -> str:
        return f'const {match[1].replace(" as ", ": ")} = modules["{resolved(name, match[2])}"];'

    def later(match: re.Match[str]) -> str:
        if (target := resolved(name, match[1])) in joined:
            return f'Promise.resolve(modules["{target}"])'
        return f'import("./{posixpath.relpath(target, posixpath.dirname(_MAIN))}")'

    return _LATE_IMPORT.sub(later, IMPORT.sub(now, _EXPORT.sub("", text)))


def _stub(name: str, text: str) -> str:
    main = posixpath.relpath(_MAIN, posixpath.dirname(name))
    exports = f'export const {_exports(text)} = modules["{name}"];'
    return f'import {{ modules }} from "./{main}";\n{exports}\n'


def _exports(text: str) -> str:
    return f"{{ {', '.join(_EXPORT.findall(text))} }}"
