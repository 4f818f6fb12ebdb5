"""Others' OpenID providers and sign-in proxies, each on loopback."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from joserfc.jwk import RSAKey

from .access import PASSWORD, cookie_header
from .fronts import running
from .web import free_port, request

JSON = {"Content-Type": "application/json"}


@contextmanager
def provider_mock(folder: Path, users: dict[str, dict[str, Any]]) -> Iterator[str]:
    """oidc-provider-mock, which is built on Authlib. Gives its issuer."""
    port = free_port()
    command = [sys.executable, "-m", "oidc_provider_mock", "--host=127.0.0.1", f"--port={port}", "--require-nonce=true"]
    folder.mkdir()
    with running(command, port, folder, {}):
        url = f"http://127.0.0.1:{port}"
        for subject, claims in users.items():
            assert request("PUT", f"{url}/users/{subject}", claims, JSON).status == 204
        yield url


class Glewlwyd:
    """Its administration. It demands PKCE, and takes each code and each refresh token once."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.issuer = f"{url}/api/oidc"
        login = request("POST", f"{url}/api/auth/", {"username": "admin", "password": "password"}, JSON)
        self.headers = JSON | cookie_header(login.headers["Set-Cookie"])
        key = RSAKey.generate_key(2048)
        parameters = {
            "iss": self.issuer,
            "jwt-type": "rsa",
            "jwt-key-size": "256",
            "key": key.as_pem(private=True).decode(),
            "cert": key.as_pem(private=False).decode(),
            "jwks-show": True,
            "access-token-duration": 3600,
            "refresh-token-duration": 86400,
            "code-duration": 600,
            "refresh-token-rolling": True,
            "refresh-token-one-use": "always",
            "auth-type-code-enabled": True,
            "auth-type-refresh-enabled": True,
            "pkce-allowed": True,
            "pkce-required": True,
            "name-claim": "mandatory",
            "claims": [{"name": "groups", "user-property": "groups", "type": "string", "mandatory": True}],
        }
        self.call("POST", "mod/plugin/", {"module": "oidc", "name": "oidc", "parameters": parameters})

    def call(self, method: str, path: str, body: Any = None) -> None:
        reply = request(method, f"{self.url}/api/{path}", body, self.headers)
        assert reply.status == 200, reply.body

    def add_client(self, secret: str, callback: str) -> None:
        client = {"client_id": "wall", "name": "Vitrine", "confidential": True, "password": secret, "enabled": True}
        ways = {"authorization_type": ["code", "refresh_token"], "token_endpoint_auth_method": ["client_secret_basic"]}
        self.call("POST", "client/", client | ways | {"redirect_uri": [callback], "scope": []})

    def set_user(self, name: str, groups: list[str], *, is_new: bool = False) -> None:
        user = {"username": name, "name": name.title(), "scope": ["openid"], "groups": groups, "enabled": True}
        if is_new:
            self.call("POST", "user/", user | {"password": PASSWORD})
        else:
            self.call("PUT", f"user/{name}", user)


@contextmanager
def glewlwyd(folder: Path) -> Iterator[Glewlwyd]:
    port = free_port()
    # Cookies are not kept apart by port, and on another host it is another site too.
    url = f"http://localhost:{port}"
    folder.mkdir()
    with closing(sqlite3.connect(folder / "database")) as database, database:
        database.executescript(Path("/usr/share/dbconfig-common/data/glewlwyd/install/sqlite3").read_text())
        groups = '{"multiple": true, "read": true, "write": true}'
        database.execute(
            "UPDATE g_user_module_instance SET gumi_parameters = json_set(gumi_parameters, ?, json(?))",
            ['$."data-format".groups', groups],
        )
    # It serves no links, and Debian's settings for its pages lie in a folder of the file's name.
    pages = shutil.copytree(
        "/usr/share/glewlwyd/webapp", folder / "pages", ignore=shutil.ignore_patterns("config.json")
    )
    shutil.copy(
        next(path for path in Path("/etc/glewlwyd").rglob("config*.json") if path.is_file()), pages / "config.json"
    )
    types = {"html": "text/html", "js": "application/javascript", "css": "text/css", "json": "application/json"}
    listed = ", ".join(f'{{extension=".{end}" mime_type="{type}"}}' for end, type in types.items())
    (folder / "settings").write_text(f"""
        port={port} bind_address="127.0.0.1" external_url="{url}" login_url="login.html" api_prefix="api"
        log_mode="console" log_level="WARNING" cookie_secure=0 admin_scope="g_admin" profile_scope="g_profile"
        static_files_path="{pages}/"
        static_files_mime_types=({listed})
        user_module_path="/usr/lib/glewlwyd/user" client_module_path="/usr/lib/glewlwyd/client"
        user_auth_scheme_module_path="/usr/lib/glewlwyd/scheme" plugin_module_path="/usr/lib/glewlwyd/plugin"
        database={{type="sqlite3" path="{folder}/database"}}""")
    with running(["glewlwyd", "--config-file=settings"], port, folder, {"PATH": os.environ["PATH"]}):
        yield Glewlwyd(url)


@contextmanager
def oauth2_proxy(folder: Path, issuer: str, site: str) -> Iterator[str]:
    """Answers `auth_request` for a site. Gives its address."""
    port = free_port()
    options = f"""--http-address=127.0.0.1:{port} --provider=oidc --oidc-issuer-url={issuer} --client-id=proxy
        --client-secret=any --cookie-secret=0123456789abcdef --cookie-secure=false --email-domain=*
        --redirect-url={site}/oauth2/callback --set-xauthrequest --reverse-proxy --insecure-oidc-skip-nonce=false"""
    folder.mkdir()
    with running(["oauth2-proxy", *options.split()], port, folder, {"PATH": os.environ["PATH"]}):
        yield f"127.0.0.1:{port}"
