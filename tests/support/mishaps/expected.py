"""What the user is owed, and what must be gone. It knows the promises, not how PrIA keeps them."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product

from pria.assistant.history.deleting import questions
from pria.assistant.privacy.rules import excluded_sites, is_paused
from pria.store import mutes
from tests.support.choices import choices

SITES = [f"{name}-herald.example" for name in ("north", "south", "east", "west")]
SECTIONS = ["science", "nature"]
_ANIMALS = ["otters", "herons", "beetles", "salmon", "badgers"]
TITLES = {
    f"https://{site}/{section}/2026/01/{animal}-of-zq{n}x": (
        f"Why the {animal} of Zq{n}x are returning to the river"
    )
    for n, (site, section, animal) in enumerate(product(SITES, SECTIONS, _ANIMALS))
}


def word_of(url):
    """It is in this page's address and title, and in no other's."""
    return url.rpartition("-")[2]


def page_of(visit):
    return visit.url.partition("?")[0]


def under(name):
    """The pages at an address, in a section or on a site."""
    return {url for url in TITLES if f"{url}/".startswith(f"https://{name.split('//')[-1]}/")}


@dataclass
class Expected:
    choices: dict = field(default_factory=dict)
    mutes: set = field(default_factory=set)
    imports: set = field(default_factory=set)
    forgotten: set = field(default_factory=set)
    excluded: set = field(default_factory=set)
    paused: bool = False
    suppliers: dict = field(default_factory=lambda: defaultdict(set))
    """For each page, the browsers and imports that have not taken it back."""
    deleted: set = field(default_factory=set)
    """Pages deleted in a browser, and neither read, shown nor kept since."""
    doubted: set = field(default_factory=set)
    """Pages that PrIA has had any cause to hide."""
    barred: set = field(default_factory=set)
    """The page and time of each visit that was made in a pause, or has been forgotten."""
    erased: set = field(default_factory=set)
    """Likewise for visits from before an erasure. No browser may bring them back."""
    restored: set = field(default_factory=set)
    """Those that a restore has brought back all the same."""

    def kept_out(self):
        return {url for name in self.forgotten | self.excluded for url in under(name)}

    def check(self, context):
        store = context.store
        hidden_of = store.pairs("SELECT url, hidden FROM pages")
        stored, hidden = set(hidden_of), {url for url, is_hidden in hidden_of.items() if is_hidden}
        visits = store.rows("SELECT url, round(at) FROM visits JOIN pages ON id = page_id")
        imports = store.column("SELECT id FROM sources WHERE kind = 'import'")

        assert choices(context) == self.choices, "promise 8: saves and verdicts"
        assert {mute["value"] for mute in mutes.listed(store)} == self.mutes, "promise 8: mutes"
        assert set(imports) == self.imports, "promise 8: imports"
        assert set(excluded_sites(context)) == self.excluded, "promise 8: exclusions"
        assert is_paused(context) == self.paused, "promise 8: the pause"
        owed = {url for url, suppliers in self.suppliers.items() if suppliers}
        assert not owed - stored, f"promise 8: lost {owed - stored}"
        assert not hidden - self.doubted, f"promise 8: hid {hidden - self.doubted} for no cause"
        assert sum(each["pages"] for each in questions(context)) >= len(hidden), "nobody is asked"

        assert not stored & self.kept_out(), f"promise 5: has {stored & self.kept_out()}"
        shown = self.deleted & stored - hidden
        assert not shown, f"promise 5: shows {shown}, deleted in a browser"
        back = set(map(tuple, visits)) & (self.barred | self.erased - self.restored)
        assert not back, f"promise 5: let in {back}"
        assert stored == {url for url, _ in visits}, "a page has no visit"
