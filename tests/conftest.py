import os
import shutil

import pytest
from editor_support import Editor
from hypothesis import settings
from support import Clock

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own data folder, never the developer's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("STUDYTOOL_HOME", str(folder))
    return folder


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Skipped where there is none, except in CI."""
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def editor(tmp_path, monkeypatch):
    return Editor(tmp_path, monkeypatch)
