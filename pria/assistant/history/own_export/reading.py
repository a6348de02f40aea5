"""Know PrIA's export among other files, and check its shape."""

import json
import re
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config

from pria.errors import InputError, LimitError
from pria.history.exports.members import MAX_READ_BYTES
from pria.model.export import OwnExport

FORMAT = "PrIA export"

_OPENING_BYTES = 1 << 16
_OPENING = re.compile(r'\s*\{.*?(?<!\\)"exported_at"\s*:', re.DOTALL)
_PAGES = re.compile(r'(?<!\\)"(pages|excluded)"\s*:\s*\[')


@with_config(ConfigDict(allow_inf_nan=False))
class _Checked(OwnExport):
    pass


def read_own_export(path: Path) -> OwnExport | None:
    """None for any other file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES)
    text = opening.decode(json.detect_encoding(opening), "replace")
    if not (_OPENING.match(text) and _PAGES.search(text)):
        return None
    if path.stat().st_size > MAX_READ_BYTES:
        raise LimitError(
            f"{path.name} is past the limit of {MAX_READ_BYTES // 10**9} GB. Use `pria backup`."
        )
    try:
        return TypeAdapter(_Checked).validate_json(path.read_text(json.detect_encoding(opening)))
    except ValidationError as error:
        problem = error.errors()[0]
        cause = f"{'.'.join(map(str, problem['loc'])) or 'its JSON'}: {problem['msg']}"
    except UnicodeError:
        cause = "it is not text"
    raise InputError(f"{path.name} is damaged or cut short ({cause}). Export it again.")
