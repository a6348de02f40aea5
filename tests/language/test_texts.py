from pria.language.texts import MAX_LEAD, text_of

TITLE = "Comet passes close to the Sun"


def test_a_title_is_followed_by_its_description_without_repeats():
    assert text_of(TITLE, "It survived.") == f"{TITLE}. It survived."
    assert text_of(TITLE, TITLE, body=f"{TITLE}\nIt survived.") == f"{TITLE}. It survived."
    assert (
        text_of(TITLE, "It survived.", body="It survived. Just.") == f"{TITLE}. It survived. Just."
    )


def test_only_the_opening_of_a_body_is_kept():
    text = text_of(TITLE, body="Astronomers watched. " * 10_000)
    assert MAX_LEAD - 20 < len(text) - len(TITLE) <= MAX_LEAD + 2
    assert text.endswith(("Astronomers", "watched."))


def test_the_address_speaks_only_for_a_title_that_says_little():
    url = "https://blog.example/2024/05/notes-on-garbage-collection-3f9a.html"
    assert text_of("Notes", url=url) == "Notes. on garbage collection"
    assert text_of(TITLE, url=url) == TITLE
