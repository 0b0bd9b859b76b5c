import os
import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from tests.web.helpers import PATIENCE, Api, Screen, Server
from trente.web.app import create_app
from trente.web.salon import Salon

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def salon(tmp_path):
    return Salon(tmp_path / "games")


@pytest.fixture
def api(salon):
    """The application in this process."""
    with TestClient(create_app(salon), base_url="http://127.0.0.1:3040") as client:
        yield Api(client)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("games")) as running:
        yield running


@pytest.fixture(scope="package")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        in_ci = os.environ.get("CI", "").lower() not in ("", "0", "false")
        reason = f"the page's tests need Chromium on PATH, as one of: {', '.join(names)}"
        (pytest.fail if in_ci else pytest.skip)(reason)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=Path(program), args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def screens(chromium, server):
    """Opens browser windows. Any console error, or request to another address, fails the test."""
    opened = []

    def open_screen(*, width=1280, height=900, pace="instant", **options):
        options = {"locale": "en-GB", "reduced_motion": "reduce"} | options
        context = chromium.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(f"localStorage['trente.pace'] ??= '\"{pace}\"'")
        opened.append(Screen(context.new_page(), server))
        return opened[-1]

    yield open_screen
    for screen in opened:
        screen.page.context.close()
    assert [fault for screen in opened for fault in screen.faults] == []


@pytest.fixture
def screen(screens):
    return screens()
