import pytest

from tests.support.daemon import wait_until
from tests.support.extension import ARTICLE, MAIL, QUESTION, SENTENCE, TEXT, stored_texts
from tests.support.firefox import firefox

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_firefox_gives_an_article_s_text_and_not_a_mail_s(daemon, home, packages, web, tmp_path):
    with firefox(tmp_path / "profile", web) as browser:
        browser.call("Addon:Install", path=str(packages.firefox), temporary=False)
        browser.go(daemon.sign_in_url())
        browser.click("//nav//a[contains(., 'Sources')]")
        browser.click("//button[. = 'Connect this browser']")
        wait_until(lambda: "Firefox (this browser)" in browser.evaluate("document.body.innerText"))

        browser.go(MAIL)
        browser.evaluate("new Promise(resolve => setTimeout(resolve, 3000))")
        browser.go(ARTICLE)
        wait_until(lambda: stored_texts(home).get(ARTICLE))
    assert stored_texts(home) == {ARTICLE: TEXT}
    assert daemon.client.post("/ask", json={"text": QUESTION}).json()[0]["quote"] == SENTENCE
