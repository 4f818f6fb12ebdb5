"""Runs the stand-in for GitHub and jsonplaceholder, on invented data or on recordings."""

import json
import threading
from pathlib import Path
from typing import Any

from .upstream import Recordings, Upstream
from .web import request

Json = dict[str, Any]

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> & more'
LANGUAGES = {"Swift": 75, "Go": 5, "C": 3, "C++": 4, "C#": 2, "Jupyter Notebook": 2}


def repository(language: str, rank: int) -> Json:
    """The second of each language has no description, the third has markup, and the fourth goes on and on."""
    owner, name = f"example-{list(LANGUAGES).index(language)}", f"project-{rank}"
    description = {2: None, 3: MARKUP, 4: "long" * 500 + " words" * 500}.get(rank, f"{language} project {rank}")
    return {
        "id": 1000 * (list(LANGUAGES).index(language) + 1) + rank,
        "name": name,
        "full_name": f"{owner}/{name}",
        "owner": {"login": owner},
        "private": False,
        "html_url": f"https://github.com/{owner}/{name}",
        "description": description,
        "language": language,
        "stargazers_count": 90_000 - 1000 * rank,
        "forks_count": 900 - rank,
        "open_issues_count": rank,
        "license": {"spdx_id": "MIT", "name": "MIT License"},
        "topics": ["example", "testing"],
        "pushed_at": "2025-03-04T05:06:07Z",
        "updated_at": "2025-03-04T05:06:07Z",
    }


def write_invented_data(folder: Path) -> Path:
    files: dict[str, Any] = {
        "users": [{"id": n, "name": f"Test User {n}", "username": f"user{n}"} for n in range(1, 11)],
        "github/repo": repository("Swift", 1),
        "github/error-403-rate-limit": {"message": "API rate limit exceeded."},
        "github/error-422-missing-q": {"message": "Validation Failed", "errors": [{"field": "q", "code": "missing"}]},
        "github/error-422-unknown-language": {
            "message": "Validation Failed",
            "errors": [{"message": "None of the search qualifiers apply to this search type.", "field": "q"}],
        },
    }
    for index, (language, count) in enumerate(LANGUAGES.items()):
        items = [repository(language, rank) for rank in range(1, count + 1)]
        files[f"github/search-{index}"] = {"total_count": count, "incomplete_results": False, "items": items}
    (folder / "github").mkdir(parents=True)
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))
    return folder


class Outside:
    def __init__(self, data: Path) -> None:
        self.server = Upstream(0, Recordings([data]))
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def env(self) -> dict[str, str]:
        """Points the starter here."""
        return {"GITHUB_API_URL": self.url, "VITRINE_USERS_URL": f"{self.url}/users"}

    def control(self, what: str, **settings: Any) -> None:
        """Sets a delay, a failure or a rate limit, as upstream.py describes."""
        assert request("POST", f"{self.url}/_control/{what}", settings).status == 200

    def requests(self, path: str = "/") -> list[Json]:
        return [entry for entry in request("GET", f"{self.url}/_control/log").json if entry["path"].startswith(path)]

    def close(self) -> None:
        self.control("reset")
        self.server.shutdown()
        self.server.server_close()
