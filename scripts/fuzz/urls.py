"""Fuzz addresses and titles through the chore filter.

python -m scripts.fuzz.urls -max_total_time=60
"""

import atheris

with atheris.instrument_imports(include=["pria"]):
    from pria.history.habits import ListedHabits
    from pria.history.sifting import Sieve, locate
    from pria.model.history import Visit
    from pria.urls import clean_url, typed_url

from scripts.fuzz.running import fuzz

STARTS = ["", "https://", "http://a.org/", "https://a.org/news/one-two-three?"]


def check(data: bytes) -> None:
    source = atheris.FuzzedDataProvider(data)
    start = source.PickValueInList(STARTS)
    url, _, title = (start + source.ConsumeUnicode(len(data))).partition("\n")
    typed_url(url)
    if cleaned := clean_url(url):
        assert clean_url(cleaned) == cleaned, url
    visits = [Visit(url, title, 1), Visit(f"{url}x", title[::-1], 2, signal="bookmark")]
    for page in Sieve(ListedHabits(visits)).sift(visits).pages:
        assert page.title, (url, title)
        # The store takes only text that can be encoded.
        f"{page.url} {page.key} {page.title}".encode()
        place = locate(page.url)
        assert place and place.key == page.key, url


if __name__ == "__main__":
    fuzz(check, [], "/watch?v= /wiki/ /questions/ .cdn.ampproject.org/c/s/ #!/ ?utm_source= %0A")
