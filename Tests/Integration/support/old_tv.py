"""Shows pages in Chromium 69, the engine of TVs from 2020, which Qt 5.12 has.

It runs as a program of its own, for `OldTV`: each line of its input is a JSON order, and gets a line in answer.
"""

import json
import os
import sys
from typing import Any

from PyQt5.QtCore import QEventLoop, QSocketNotifier, QUrl  # type: ignore[import-untyped]
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineView  # type: ignore[import-untyped]
from PyQt5.QtWidgets import QApplication  # type: ignore[import-untyped]


class Page(QWebEnginePage):  # type: ignore[misc]
    def __init__(self, view: QWebEngineView) -> None:
        super().__init__(view)
        self.errors: list[str] = []

    def javaScriptConsoleMessage(self, level: int, message: str | None, line: int, source: str | None) -> None:
        # That notice only says that some sizes are reported a frame later, and new browsers do not log it.
        is_notice = message == "ResizeObserver loop limit exceeded"
        if level == QWebEnginePage.JavaScriptConsoleMessageLevel.ErrorMessageLevel and not is_notice:
            self.errors.append(f"{source}:{line}: {message}")

    def evaluate(self, script: str) -> Any:
        loop, results = QEventLoop(), []

        def finish(value: Any) -> None:
            results.append(value)
            loop.quit()

        self.runJavaScript(script, finish)
        loop.exec()
        return results[0]

    def open(self, url: str) -> None:
        loop = QEventLoop()
        self.loadFinished.connect(loop.quit)
        self.load(QUrl(url))
        loop.exec()


def main() -> None:
    application = QApplication(["old-tv"])
    view = QWebEngineView()
    page = Page(view)
    view.setPage(page)
    view.show()

    def obey() -> None:
        # Qt's own teardown can hang without a display.
        order = json.loads(sys.stdin.readline() or os._exit(0))
        if "size" in order:
            view.resize(*order["size"])
        if "url" in order:
            page.open(order["url"])
        if "picture" in order:
            view.grab().save(order["picture"])
        value = page.evaluate(order["script"]) if "script" in order else None
        print(json.dumps({"value": value, "errors": page.errors}), flush=True)
        page.errors = []

    orders = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
    orders.activated.connect(obey)
    application.exec()


if __name__ == "__main__":
    main()
