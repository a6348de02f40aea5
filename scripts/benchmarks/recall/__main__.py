"""python -m scripts.benchmarks.recall answers | paraphrases | memories | speed"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pria.assistant.context import open_context
from pria.home import Home
from scripts.benchmarks.recall import answers, memories, paraphrases, speed
from tests.conftest import QUIET_SETTINGS

PARTS = {"answers": answers, "paraphrases": paraphrases, "memories": memories, "speed": speed}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in PARTS:
        sys.exit(__doc__)
    with TemporaryDirectory() as folder:
        home = Home.under(Path(folder))
        home.settings_file.write_text(QUIET_SETTINGS)
        with open_context(home) as context:
            PARTS[sys.argv[1]].run(context)
