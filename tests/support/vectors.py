"""The test vectors, read from the specification itself."""

import hashlib
import json
import re
from pathlib import Path

_SPECIFICATION = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")

VECTORS = json.loads(re.search(r"## Test vectors.*?```json(.*?)```", _SPECIFICATION, re.S)[1])


def sha256(data):
    return hashlib.sha256(data).hexdigest()
