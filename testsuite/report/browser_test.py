"""The HTML report, opened from a file in Chromium."""
import json
import os
import re
import shutil
import unittest
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from report.project import SKIPPED, TOOL, ScratchCase
from report.records import FIRST, MARKUP, SECOND

BROWSER = os.environ.get("CHROMIUM", "chromium")
OFFLINE = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


class Page(ScratchCase):
    def browse(self) -> Any:
        self.write("a.json", FIRST)
        self.write("b.json", SECOND)
        page = self.succeed(TOOL, "report", "--format=html", ".").stdout
        probe = Path(__file__).with_name("probe.js").read_text()
        self.write("page.html", f"{page}<script>{{{probe}}}</script>")
        flags = [
            *OFFLINE.split(),
            f"--user-data-dir={self.folder}/profile",
            "--window-size=500,800",
        ]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        dom = self.succeed(
            BROWSER, *flags, "--dump-dom", (self.folder / "page.html").as_uri()
        ).stdout
        seen = re.search(r"<body>seen:([^<\s]*)", dom)
        assert seen, dom
        return json.loads(unquote(seen[1]))

    def test_page(self) -> None:
        seen = self.browse()
        self.assertEqual((seen["title"], seen["references"]), ("isaopt report", 0))
        self.assertEqual(seen["totals"], ["2", "4", "3", "5", "1", "6"])
        self.assertGreater(seen["bars"][0], 50)
        self.assertAlmostEqual(seen["bars"][0] / seen["bars"][1], 4, places=1)
        self.assertEqual(seen["functions"], ["busy src/a.c", f"{MARKUP} src/<b>.c"])
        self.assertEqual(seen["closed"], [])
        self.assertEqual(seen["before"][2], "srdi 3,3,8\nclrldi 3,3,56\nmr 4,3")
        self.assertEqual(seen["after"], ["", "", "rldicl 4,3,56,56", ""])
        self.assertEqual(seen["byCode"]["edits"], ["rotate.fuse src/a.c:9"])
        self.assertEqual(seen["byMarkup"]["sources"], [MARKUP])
        self.assertEqual(
            seen["byNothing"], {"edits": [], "sources": [], "notes": ["No edit matches."]}
        )
        self.assertFalse(seen["overflows"])


if __name__ == "__main__":
    if not shutil.which(BROWSER):
        raise SystemExit(SKIPPED)
    unittest.main()
