"""python -m scripts.benchmarks.recall answers | paraphrases | memories | speed"""

import sys

from scripts.benchmarks.recall import answers, memories, paraphrases, speed
from scripts.benchmarks.scratch import scratch_context

PARTS = {"answers": answers, "paraphrases": paraphrases, "memories": memories, "speed": speed}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in PARTS:
        sys.exit(__doc__)
    with scratch_context() as context:
        PARTS[sys.argv[1]].run(context)
