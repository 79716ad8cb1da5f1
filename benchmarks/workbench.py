"""The workbench at 10,000 uses: milliseconds from a key to the frame that shows its effect.

Needs chromium on PATH. The uses repeat 200 sentences, which spares the encoder and no other step.
"""

import itertools
import shutil
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import show_ratio
from polysem.server.running import Settings, create_app

USES, TARGET_MS, PAUSE_MS = 10_000, 150, 1000
PEOPLE = ["Anna", "the miller", "a stranger", "our neighbour", "the doctor"]
TIMES = ["On Monday", "Late that autumn", "Before the war", "Years later", "After a long illness"]
DEEDS = [
    "asked the bank for a loan against the farm",
    "paid the whole inheritance into a bank in town",
    "was told that the bank had raised its interest rates",
    "owed the bank more money than the house was worth",
    "fished from the muddy bank of the river",
    "tied the boat to a willow on the far bank",
    "watched the stream rise over its grassy bank",
    "walked along the steep bank above the water",
]
# From the key's own time stamp to the end of the first frame after the element has changed.
WATCH = """(selector) => { window.elapsed = new Promise((done) => {
  addEventListener("keydown", ({timeStamp}) => new MutationObserver((_, observer) => {
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
  }).observe(document.querySelector(selector), {childList: true, subtree: true}),
  {once: true, capture: true});
}); }"""
# The control that has the focus, the keys, and the element that is drawn with their effect
STEPS = {
    "moving a line": (".line", "1212121212", ".lines"),
    "the same, saved, with the others following": (".line", "2121212121", "#title"),
    "undoing and redoing": (".line", "zzzzzyyyyy", "#title"),
    "going to the next line": (".line", "jjjjjjjjjj", "#current"),
    "typing a search": (".query", "the miller", ".count"),
    "sorting in each order": (".order", ["ArrowDown"] * 5, ".count"),
}


def write_uses(path: Path) -> None:
    texts = [
        f"{when} {who} {deed}, and nobody in the village spoke of anything else for a week."
        for when, who, deed in itertools.product(TIMES, PEOPLE, DEEDS)
    ]
    rows = (f"bank\tBook {n % 97}\t{1800 + n % 199}\t{texts[n % len(texts)]}" for n in range(USES))
    path.write_text("\n".join(["word\ttitle\tyear\tcontext", *rows]), encoding="utf-8")


@contextmanager
def served(source: Path, store: Path) -> Iterator[str]:
    app = create_app(Settings(source, store=store))
    server = uvicorn.Server(uvicorn.Config(app, host="127.0.0.1", port=0, log_level="warning"))
    threading.Thread(target=server.run, daemon=True).start()
    while not server.started:
        time.sleep(0.01)
    port = server.servers[0].sockets[0].getsockname()[1]
    yield f"http://127.0.0.1:{port}/?token={app.state.token}"
    server.should_exit = True


def milliseconds(page: Page, key: str, drawn: str) -> float:
    page.wait_for_timeout(PAUSE_MS)  # as a reader does
    page.evaluate(WATCH, drawn)
    page.keyboard.press(key)
    return float(page.evaluate("window.elapsed"))


def measure(page: Page) -> None:
    medians = []
    for name, (control, keys, drawn) in STEPS.items():
        page.fill(".query", "")
        page.locator(control).first.focus()
        times = [milliseconds(page, key, drawn) for key in keys]
        medians.append(statistics.median(times))
        print(f"{name:<44}{medians[-1]:8.0f} ms, and {max(times):.0f} at the most", flush=True)
    show_ratio(f"the slowest median, against {TARGET_MS} ms", max(medians) / TARGET_MS)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_uses(source := Path(folder, "uses.tsv"))
        with served(source, Path(folder, "store")) as address:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{address}&word=bank")
            page.wait_for_selector(".line", timeout=600_000)
            measure(page)


if __name__ == "__main__":
    main()
