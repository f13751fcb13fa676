"""Shows a page in Qt's Chromium until its podium, and saves a picture of each kind of screen.

`scripts/devices.py` runs this with another Python, which has PyQt6 and lacks Kinapa.
"""

import os
import sys
from pathlib import Path

from PyQt6.QtCore import QTimer, QUrl
from PyQt6.QtWebEngineCore import QWebEnginePage
from PyQt6.QtWebEngineWidgets import QWebEngineView
from PyQt6.QtWidgets import QApplication

SCENE = """(() => {
  const parts = [".podium", ".scores", ".result", ".count", ".is-hands", ".is-liar", ".flipping"];
  const part = parts.find((selector) => document.querySelector(selector));
  const people = document.querySelectorAll(".person").length;
  if (document.querySelector(".lobby")) return people > 12 ? "lobby" : "empty";
  return part ? part.slice(1) : "";
})()"""


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level: object, text: str, line: int, file: str) -> None:
        if level == self.JavaScriptConsoleMessageLevel.ErrorMessageLevel:
            print(f"{file}:{line}: {text}", file=sys.stderr)
            QApplication.exit(1)


def main() -> None:
    url, folder = sys.argv[1], Path(sys.argv[2])
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QT_QUICK_BACKEND"] = "software"
    os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = "--no-sandbox --disable-gpu"
    application, seen = QApplication(sys.argv[:1]), {"", None}
    view = QWebEngineView()
    view.setPage(page := Page(view))
    view.resize(1280, 720)
    view.show()
    view.load(QUrl(url))

    def save(scene: str) -> None:
        view.grab().save(str(folder / f"television-{scene}.png"))
        if scene == "empty":
            print(page.profile().httpUserAgent(), flush=True)
        elif scene == "podium":
            application.exit()

    def note(scene: str) -> None:
        if scene not in seen:
            seen.add(scene)
            QTimer.singleShot(2000 if scene in ("empty", "podium") else 150, lambda: save(scene))

    timer = QTimer()
    timer.timeout.connect(lambda: page.runJavaScript(SCENE, note))
    timer.start(100)
    sys.exit(application.exec())


if __name__ == "__main__":
    main()
