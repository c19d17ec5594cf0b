"""Takes web.png again, with Playwright and Chromium: `python docs/images/screenshot.py`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import lowlands

SEED, ROUND = 18, 4


def game_under_way() -> lowlands.Record:
    start = lowlands.load("lowlands", players=2).new_state(SEED)
    record, bot = lowlands.Record(start, ["You", "Expert"]), lowlands.bot("expert:level=1")
    while not ((state := record.state).round == ROUND and state.current_player == 0):
        record.apply(bot.choose(state.view(state.current_player)))
    return record


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        game_under_way().save(Path(folder, "game.json"))
        flags = ["--port", "0", "--no-browser", "--folder", folder]
        command = [sys.executable, "-m", "lowlands", "web", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1366, "height": 880})
                page.goto(f"{server.stdout.readline().strip()}#/play/game")
                page.get_by_role("button", name="Hint").click()
                page.wait_for_selector(".hint")
                page.screenshot(path=Path(__file__).with_name("web.png"))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
