"""Playwright on the machine's own Chromium, so that no browser is downloaded."""

import shutil
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def chromium_path():
    if path := next(filter(None, map(shutil.which, NAMES)), None):
        return path
    pytest.skip("needs Chromium on PATH")


@contextmanager
def chromium(*arguments):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=list(arguments))
        with closing(browser):
            yield browser
