"""An adversary who learns from other readers what a client's messages say about an interest."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, logit
from scipy.stats import rankdata

from attack_lab.arrays import Bools, Floats, Ints

FOLDS = 5
_PENALTY = 1.0
_TOKEN_SCALE = 0.2
_SUMMARIES = 3


class Beliefs(NamedTuple):
    prior: Floats
    posterior: Floats


def deal_folds(interested: Bools, rng: np.random.Generator) -> Ints:
    """At random, but with the interested readers spread evenly."""
    folds: Ints = np.argsort(np.lexsort((rng.random(len(interested)), interested))) % FOLDS
    return folds


def evidence(sent: Any, relevance: Floats) -> Any:
    """A row for each reader: which messages were sent, and how much they concern the subject.

    `relevance` is each message's share of the subject in the aggregator's own catalogue. The
    messages themselves are there too, so that any difference between readers can be learnt.
    """
    total = sent @ relevance
    share = total / np.maximum(sent.sum(axis=1), 1)
    summaries = np.column_stack([np.log1p(total), 10 * share, 10 * np.sqrt(share)])
    return sparse.hstack([summaries, _TOKEN_SCALE * sent], format="csr")


def beliefs(features: Any, interested: Bools, folds: Ints) -> Beliefs:
    """No reader's own answer takes part in forming the belief about them."""
    prior, posterior = np.empty(len(folds)), np.empty(len(folds))
    for fold in np.unique(folds):
        judged = folds == fold
        prior[judged] = interested[~judged].mean()
        weights = _fit(features[~judged], interested[~judged])
        posterior[judged] = expit(weights[0] + features[judged] @ weights[1:])
    return Beliefs(prior, posterior)


def best_beliefs(features: Any, interested: Bools, folds: Ints) -> Beliefs:
    """From all the evidence or its summaries alone, whichever predicts better.

    Among many decoys single messages are mostly noise, and learning from them flatters the decoys.
    """
    both = (beliefs(chosen, interested, folds) for chosen in (features, features[:, :_SUMMARIES]))
    return max(both, key=lambda held: np.log(abs(~interested - held.posterior) + 1e-12).sum())


def area_under_curve(gains: Floats, interested: Bools) -> float:
    """The chance that an interested reader is ranked above one who is not. 0.5 is a coin toss."""
    ranks = rankdata(gains.round(6))
    yes, no = interested.sum(), (~interested).sum()
    return float((ranks[interested].sum() - yes * (yes + 1) / 2) / (yes * no))


def _fit(features: Any, interested: Bools) -> Floats:
    """Ridge logistic regression that starts from the prior. The intercept comes first."""

    def loss(weights: Floats) -> tuple[float, Floats]:
        slopes = weights[1:]
        odds = weights[0] + features @ slopes
        errors = expit(odds) - interested
        value = np.logaddexp(0, odds).sum() - odds @ interested + _PENALTY * slopes @ slopes / 2
        return float(value), np.append(errors.sum(), features.T @ errors + _PENALTY * slopes)

    start = np.append(logit(interested.mean()), np.zeros(features.shape[1]))
    fitted: Floats = minimize(loss, start, jac=True, method="L-BFGS-B").x
    return fitted
