"""Checks replay pages in headless Chromium: viewer_test.py PATH_TO_JOSTLE.

Each page gets viewer_checks.js appended, which works the controls and reports on the console.
The browser is $CHROMIUM, or else chromium on the PATH.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

HOSTILE_ID = "</script><img src=x onerror=document.title='run'>"
TIMEOUT_SECONDS = 60


def write_walk(path: Path) -> None:
    """One person walks past another. They touch from 1.6 to 2.4 s; x = 3 is crossed at 3 s."""
    rows = [f"1,{t},{t},0\n{HOSTILE_ID},{t},2,0.3\n" for t in range(5)]
    path.write_text("id,t,x,y\n" + "".join(rows))


def browser_command(profile: Path) -> list[str]:
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not browser:
        sys.exit("chromium is not on the PATH; install it, or set CHROMIUM")
    flags = [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--enable-logging=stderr",
        "--window-size=1280,800",
        f"--user-data-dir={profile}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium does not start as root otherwise.
    return [browser, *flags]


def console_messages(page: Path) -> list[str]:
    """Everything up to the first message that is not a passed check."""
    command = [*browser_command(page.with_suffix(".profile")), page.as_uri()]
    messages = []
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as browser:
        assert browser.stderr is not None
        deadline = threading.Timer(TIMEOUT_SECONDS, browser.kill)
        deadline.start()
        for line in browser.stderr:
            found = re.search(r':CONSOLE\W*\d*\W*\] "(.*)", source: file:', line)
            # The checks read pixels, which earns a hint about speed.
            if found and not found[1].startswith("Canvas2D: Multiple readback"):
                messages.append(found[1])
                if not found[1].startswith("ok: "):
                    break
        deadline.cancel()
        browser.terminate()
    return messages


def check(page: Path, suite: str) -> bool:
    checks = Path(__file__).with_name("viewer_checks.js").read_text()
    with page.open("a", encoding="utf-8") as html:
        html.write(f"<script>{checks}\nrunChecks({suite});</script>")
    messages = console_messages(page)
    print("\n".join(f"{suite}: {message}" for message in messages or ["the page said nothing"]))
    return messages[-1:] == ["done"]


def main() -> int:
    jostle = sys.argv[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        walk = Path(scratch) / "<b>walk.csv"
        write_walk(walk)
        commands = {
            "walk": ["view", str(walk), "--radius", "0.25", "--gate", "3,-1,3,1"],
            "race": ["demo", "race"],
            "thinnedCity": ["demo", "city", "--bodies", "40000", "--steps", "3"],
        }
        passed = True
        for suite, words in commands.items():
            page = Path(scratch) / f"{suite}.html"
            subprocess.run([jostle, *words, "-o", str(page)], check=True, capture_output=True)
            passed &= check(page, suite)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
