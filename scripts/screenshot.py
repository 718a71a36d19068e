"""Takes the manual's picture of a run's report. Needs playwright, and Chromium on the PATH.

python scripts/screenshot.py reports/reference docs/report.png --find nccl/
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+")
    parser.add_argument("picture")
    parser.add_argument("--find", default="", help="what to type into the filter")
    parser.add_argument("--cell", help="open the first cell whose text has this")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--height", type=int, default=760)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")  # so that the recorded run stays as it is
        command = [sys.executable, "-m", "gpurepro", "report", "--out", str(report)]
        subprocess.run([*command, *options.runs], check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 1100, "height": options.height},
            color_scheme="dark" if options.dark else "light",
        )
        page.goto(report.as_uri())
        page.locator("#find").fill(options.find)
        page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        if options.cell:
            page.locator(".cell", has_text=options.cell).first.click()
        page.screenshot(path=options.picture)


if __name__ == "__main__":
    main()
