"""Items that feeds carry beside the news: puzzle hints, deals, job adverts and the like."""

import re
from functools import lru_cache
from urllib.parse import urlsplit

# A sum that a shopper would pay, and not one that a government would.
_PRICE = r"[$£€](?:\d,)?\d{1,4}(?:\.\d\d)?\+?(?![,.]?\d| ?(?:[mbk]|[bt]n|[mb]illion|trillion)\b)"
_DEALS = r"(?<!trade )(?<!peace )(?<!transfer )(?<!arms )deals\b(?! (?:with|an?|blow)\b)"
_PUZZLE = (
    r"(?:[wq]u?ordle|octordle|contexto|spelling bee|crossword|sudoku|kreuzwortr\w+|krzyżówk\w"
    r"|(?:nyt|new york times|today's)\W+(?:connections|strands|pips|mini|hurdle)"
    r"|(?:connections|strands|pips|hurdle)(?=\W+(?:hints?|sports edition)))"
)
_DAY = r"(?:today|(?:mon|tues|wednes|thurs|fri|satur|sun)day|#\d|no\.? ?\d)"

_HEADLINES = {
    "puzzles": [
        rf"\b{_PUZZLE}\b.*(?:\b(?:hints?|answers?|clues?|solutions?)\b|{_DAY})",
        rf"\b(?:hints?|answers?|clues)\b.*\b{_PUZZLE}\b",
        r"\b(?:news|daily|weekly|saturday|sunday|pub|trivia) quiz\b|^quiz\b|\bquiz(?::| of the )",
    ],
    "deals": [
        r"\b(?:promo|coupon|discount|bonus|voucher|referral|redeem) codes?\b|\bcoupons?\W*[:|&]",
        rf"(?:\d ?%|\d percent|{_PRICE}) off\b(?! (?:its|their|the) (?:peak|high))",
        rf"\bsave (?:up to |over |nearly )?(?:{_PRICE}|\d+ ?%|big) (?:on|off|with|at)\b",
        rf"\b(?:best|today's|daily|early|weekend) (?:[\w'&-]+ ){{0,4}}{_DEALS}",
        r"\bdeals? (?:of the (?:day|week)|for today|alert)|^deal:|^\W*price drop",
        rf"^(?:\w+ )?{_DEALS}:|\b(?:score|grab|snag|get|pick up)\b.* for (?:just|only) {_PRICE}",
        r"\b(?:lowest|best|cheapest)[- ](?:ever )?prices? (?:ever|yet|of the year|we've|i've)",
        r"\b(?:all-time|record)[- ]low prices?\b|\bat its lowest price\b",
        rf"\b(?:on sale for|(?:is|are) (?:now |down to )?(?:just|only)|now (?:just|only)) {_PRICE}",
        r"\b(?:black friday|cyber monday|prime day|boxing day|new year's|january|winter|summer"
        r"|spring|flash) (?:sales?|deals)\b.*\b(?:best|deals|buy|off|live|shop|picks?)\b",
        r"\b(?:amazon|walmart|best buy)\b.*\b(?:clearance|clear(?:s|ing) out|slashe[sd] .*price)",
        r"\b(?:rabattcode|gutscheincode|bestpreis|tiefstpreis|kod rabatowy|code promo|bon plan)",
    ],
    "viewing guides": [
        r"\b(?:how|where) to (?:watch|stream|listen to)\b(?! (?:out|for|your)\b)",
        r"\b(?:what|which) (?:tv )?channel is\b|\blive ?streams?\b.*\b(?:tv|channels?|free)\b",
        r"\b(?:start|kick-?off) time\b.*\b(?:tv|channel|stream)|\bott release\b",
        r"\bgdzie (?:oglądać|obejrzeć)|\btransmisja (?:tv|na żywo|online)|\bim (?:free-)?tv und\b",
        r"\bwer (?:zeigt|überträgt)\b",
        r"\b(?:dónde ver|sur quelle chaîne|dove vederl?[aeo]|onde assistir)\b",
    ],
    "betting tips": [
        r"\b(?:best|prop|free) bets\b|\bbetting (?:tips|picks|preview|guide)\b|\bparlay\b",
        r"\b(?:predictions?|picks?|spread)(?:,| and| &) (?:\w+,? ){0,2}odds\b",
        r"\bodds(?:,| and| &) (?:\w+,? ){0,2}(?:predictions?|picks?|spread|tips)\b",
    ],
    "job adverts": [
        r"\(yc \w+\).*\bhiring\b|\b(?:who is|who's|we're|we are|now) hiring\b",
        r"\bwho wants to be hired\b",
        r"^\W*(?:hiring|job(?: opening| advert)?|vacancy)\s*[:\]]|\([mwfd]/[mwfd](?:/[mwfdx])?\)",
        r"\bis hiring(?::|$| \(| (?:an? )?(?:[\w/-]+ ){0,3}(?:engineer|developer|designer)s?\b)",
    ],
    "horoscopes": [r"\bhoros[ck]op|\bhoróscopo|\boroscopo|\btarot (?:reading|card)s? for\b"],
    "lottery results": [
        r"\b(?:lotto|lottery|powerball|mega millions|euromillions|eurojackpot)\b.*"
        r"\b(?:results?|numbers)\b",
        r"\bwinning (?:\w+ ){0,2}numbers\b|\bwyniki (?:lotto|losowania)|\blottozahlen\b",
    ],
    "adverts": [r"^\W*(?:sponsored|advertorial|advertisement|anzeige)\s*[:\])]|\[sponsor"],
}
_SECTIONS = {
    "puzzles": "crosswords|puzzles",
    "deals": "(?<!markets/)(?<!business/)deals|coupons|vouchers|promo-codes",
    "betting tips": "betting",
    "horoscopes": "horoscopes?",
    "adverts": "sponsored|advertorial|partner-content|brandstudio",
}

_BY_HEADLINE = {kind: re.compile("|".join(signs)) for kind, signs in _HEADLINES.items()}
_BY_SECTION = {kind: re.compile(f"/(?:{names})/") for kind, names in _SECTIONS.items()}


@lru_cache(maxsize=2048)
def filler_kind(title: str, url: str = "") -> str | None:
    """Which kind of filler an article or a page is, or None for anything else."""
    headline, path = title.lower().replace("’", "'"), urlsplit(url).path
    for signs, text in (_BY_HEADLINE, headline), (_BY_SECTION, path):
        for kind, sign in signs.items():
            if sign.search(text):
                return kind
    return None
