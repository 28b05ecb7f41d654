import os
import shutil

import pytest
from pages import Browser
from playwright.sync_api import sync_playwright
from programs import Programs


@pytest.fixture
def programs(tmp_path):
    programs = Programs(tmp_path)
    yield programs
    programs.stop()


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--host-resolver-rules=MAP porchlight.local 127.0.0.1"]
        path, is_root = shutil.which("chromium"), os.getuid() == 0
        browser = playwright.chromium.launch(executable_path=path, args=flags, chromium_sandbox=not is_root)
        yield browser
        browser.close()


@pytest.fixture
def screenshot():
    """Saves a picture of a page, if SCREENSHOTS names a folder for them."""

    def save(page, name):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}.png", full_page=True)

    return save


@pytest.fixture
def visit(browser):
    trouble = []
    yield lambda server, size, **options: Browser(browser, server.url, size, trouble, **options)
    assert trouble == []
