import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_site_s_panel_shows_what_was_learnt_and_takes_a_rule(app):
    site = app.api("/sites")[0]["site"]
    latest = app.daemon.client.post("/sites/report", json={"site": site}).json()["latest"]
    app.go("Sources")
    app.press(f"Review {site}")
    expect(app.dialog.get_by_role("link").first).to_have_text(latest[0]["title"])
    app.assert_accessible()

    app.press("Always", app.dialog)
    expect(app.dialog.get_by_role("button", name="Always", pressed=True)).to_be_visible()
    app.press("Never", app.dialog)
    app.press("Erase and keep out")
    expect(app.dialog.get_by_text("Nothing has been learnt.")).to_be_visible()
    assert {"site": site, "rule": "never", "pages": 0} in app.api("/sites")
