"""Check `attack-lab me` on real crowds: `python -m scripts.benchmarks.lab_readers CLICK_LOG`.

Each sampled reader of the log is attacked among its other readers, on their own articles.
"""

import sys
from pathlib import Path

import numpy as np

from attack_lab.knn.attack import attack_alone, draw_aux
from attack_lab.knn.service import Service
from attack_lab.me.crowd import rated
from attack_lab.me.trial import ROUNDS, SERVICES
from attack_lab.readership import read_readership
from attack_lab.targets import at_most

# Enough that 25 articles are left to find, once 30% are known.
MIN_READS = 40
TARGETS = 200


def main(folder):
    rng = np.random.default_rng(0)
    reads = read_readership(folder, 2, 5000, rng).reads
    rows = np.repeat(np.arange(len(reads)), [len(read) for read in reads])
    articles, items = np.unique(np.concatenate(reads), return_inverse=True)
    everyone = rated(rows, items, (len(reads), len(articles)), rng)
    targets = at_most(TARGETS, np.flatnonzero(everyone.sizes >= MIN_READS), rng)
    own = everyone.take(targets)
    print(f"{len(targets)} of {len(reads):,} readers, with a median of {np.median(own.sizes):.0f}")
    for name, rules in SERVICES.items():
        service, known = Service(everyone, rules), draw_aux(own, 30, rng)
        scores, luck = (
            attack_alone(service, targets, known, rng, rounds=ROUNDS, target_absent=absent).scores(
                everyone
            )
            for absent in (False, True)
        )
        perfect = (scores["hits"] == 25) & (scores["yield"] == 25)
        print(
            f"Site {name}: 25 of 25 for {perfect.mean():.0%}; accuracy "
            f"{scores['accuracy'].mean():.0%}, by luck {luck['accuracy'].mean():.0%}"
        )
        for count in 3, 5, 10, 20:
            few = own.keep(own.random_ranks(rng) < count)
            ideal = attack_alone(service, targets, few, rng).scores(everyone)["ideal"]
            print(f"  {count} articles single out {ideal.mean():.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
