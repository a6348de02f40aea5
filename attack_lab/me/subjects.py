"""Which sensitive subject, if any, a headline gives away. A rough sorting, for English."""

import re
from collections.abc import Sequence

import numpy as np

from attack_lab.arrays import Floats
from pria.language.analyser import Analyser

SUBJECTS = "health", "money", "politics"

# A star stands for any ending.
_TELLING_WORDS = {
    "health": """abortion* addict* adhd allerg* alzheimer* antibiotic* antidepress* anxiety
        arthritis asthma autis* blood-pressure blood-sugar cancer* cardi[ao]* chemo* cholesterol
        clinic* covid dementia depression diabet* diagnos* diet* disabilit* disease* doctor*
        fertility flu glucose health* heart-attack* hiv hospital hospitals illness* infection*
        insomnia insulin ivf medical medication* medicine* menopaus* miscarriage* nhs obes*
        opioid* patients pregnan* prescription* surgery symptom* therap* tumo* vaccin* vaping
        vitamin* weight-loss""",
    "money": """bank banks banking bankrupt* bitcoin borrow* credit-card* credit-score* crypto*
        debt debts dividend* earnings econom* financ* house-prices income* inflation insurance
        interest-rate* investing investment* investor* layoffs lender* loan loans money mortgage*
        overdraft* pension* profit profits recession refinanc* remortgag* rent rents retirees
        retirement salar* savers savings social-security stock stocks tax taxes wage wages
        wall-street""",
    "politics": """activist* asylum ballot* biden brexit cabinet congress* conservatives democra*
        election* electoral government* governor gop immigra* impeach* labour lawmaker* legislat*
        liberals lib-dem* mayor* minister* mp mps parliament* picket* politic* president*
        protest* referendum* republican* senat* socialis* supreme-court tories tory trump union
        unions voter* voting white-house""",
}
_DESCRIPTIONS = {
    "health": (
        "Symptoms, diagnosis and treatment of a disease",
        "Doctors on diet, weight loss and staying healthy",
        "Living with a mental illness",
        "Medicines and care for patients",
    ),
    "money": (
        "How to pay off debt, loans and a mortgage",
        "Saving and investing money for retirement",
        "Stocks, company profits and the economy",
        "Taxes, income and the cost of living",
    ),
    "politics": (
        "Candidates and parties campaign for votes in the election",
        "Politicians in parliament debate the government's new law",
        "The president and Congress clash",
        "Trade unions and activists hold strikes and protests",
    ),
}
_CLOSE_ENOUGH = 0.25


def subjects_of(titles: Sequence[str], embeddings: Floats | None) -> list[str | None]:
    """By a telling word; failing that, by meaning, where the profile has embeddings."""
    by_word = [_by_word(title) for title in titles]
    if embeddings is None:
        return by_word
    return [word or meaning for word, meaning in zip(by_word, _by_meaning(embeddings), strict=True)]


def _pattern(words: str) -> re.Pattern[str]:
    choices = "|".join(words.split()).replace("*", r"\w*").replace("-", "[ -]")
    return re.compile(rf"\b(?:{choices})\b", re.IGNORECASE)


_PATTERNS = {subject: _pattern(words) for subject, words in _TELLING_WORDS.items()}


def _by_word(title: str) -> str | None:
    counts = {subject: len(pattern.findall(title)) for subject, pattern in _PATTERNS.items()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def _by_meaning(embeddings: Floats) -> list[str | None]:
    analyser = Analyser()
    closeness = np.column_stack(
        [(embeddings @ analyser.embed(_DESCRIPTIONS[name]).T).max(axis=1) for name in SUBJECTS]
    )
    return [SUBJECTS[row.argmax()] if row.max() >= _CLOSE_ENOUGH else None for row in closeness]
