"""Redraw editor.png: the editor's own example, with one sentence revised. Needs chromium on the PATH."""

import shutil
from pathlib import Path
from threading import Thread

from playwright.sync_api import sync_playwright

from bats.web import Server, create_app

REVISED = "Please pack your desk by Friday."
FIRST = "All personal belongings should be expeditiously removed from the premises prior to the commencement of works."

server = Server()
Thread(target=server.run, args=[create_app()], daemon=True).start()
with sync_playwright() as playwright:
    quiet = [f"--disable-{part}" for part in ("gpu", "quic", "background-networking", "component-update", "sync")]
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
    page = browser.new_page(viewport={"width": 1200, "height": 860}, device_scale_factor=1.5)
    page.goto(server.url)
    example = page.evaluate("sample.content.textContent")
    for text in example.replace(REVISED, FIRST), example:
        page.fill("#draft", text)
        page.wait_for_selector(".scored[aria-busy=false]")
    page.screenshot(path=Path(__file__).with_name("editor.png"))
