"""An OpenID provider that says what a test tells it to, and a browser's part in signing in through one."""

import base64
import hashlib
import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from uuid import uuid4

from joserfc import jws
from joserfc.jwk import ECKey, OctKey, RSAKey

from .access import cookie_header
from .server import Server
from .web import Reply, request

CLIENT_SECRET = "s3cret+of/the client"


def encoded(part: bytes) -> str:
    return base64.urlsafe_b64encode(part).decode().rstrip("=")


def signed(claims: dict[str, Any], key: RSAKey | ECKey | OctKey, algorithm: str, kid: str | None) -> str:
    header = {"alg": algorithm} | ({"kid": kid} if kid else {})
    return str(jws.serialize_compact(header, json.dumps(claims), key, algorithms=[algorithm]))


class ScriptedIssuer(ThreadingHTTPServer):
    """It checks the client and PKCE, and takes each refresh token once. It takes a code any number of times."""

    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.rotate()
        self.claims: dict[str, Any] = {"sub": "u-1", "preferred_username": "fiona", "groups": ["finance"]}
        self.user_info: dict[str, Any] = {}
        self.metadata: dict[str, Any] = {}
        self.mint: Callable[[dict[str, Any]], str] = self.sign
        self.gives_refresh_tokens = True
        self.status: int | None = None
        self.codes: dict[str, dict[str, str]] = {}
        self.access_tokens: set[str] = set()
        self.refresh_tokens: set[str] = set()
        self.renewals = self.reuses = self.outages = 0
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def rotate(self, algorithm: str = "RS256") -> None:
        self.algorithm, self.kid = algorithm, uuid4().hex
        self.key: RSAKey | ECKey = ECKey.generate_key("P-256") if algorithm == "ES256" else RSAKey.generate_key(2048)

    def sign(self, claims: dict[str, Any]) -> str:
        return signed(claims, self.key, self.algorithm, self.kid)

    def tokens(self, **further: str) -> dict[str, str]:
        now = int(time.time())
        claims = {"iss": self.url, "aud": "wall", "iat": now, "exp": now + 600} | further | self.claims
        self.access_tokens.add(access := f"access-{uuid4().hex}")
        reply = {"token_type": "Bearer", "access_token": access, "id_token": self.mint(claims)}
        if self.gives_refresh_tokens:
            self.refresh_tokens.add(reply.setdefault("refresh_token", f"refresh-{uuid4().hex}"))
        return reply

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    server: ScriptedIssuer

    def do_GET(self) -> None:
        issuer, target = self.server, urlsplit(self.path)
        if issuer.status:
            return self.fail()
        if target.path == "/authorize":
            asked = dict(parse_qsl(target.query))
            issuer.codes[code := uuid4().hex] = asked
            back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
            return self.answer(302, {}, {"Location": back})
        if target.path == "/keys":
            return self.answer(200, {"keys": [issuer.key.as_dict(private=False) | {"kid": issuer.kid}]})
        if target.path == "/me":
            if self.headers["Authorization"].removeprefix("Bearer ") not in issuer.access_tokens:
                return self.answer(401, {"error": "invalid_token"})
            return self.answer(200, {"sub": issuer.claims["sub"]} | issuer.user_info)
        paths = {"authorization_endpoint": "authorize", "token_endpoint": "token", "userinfo_endpoint": "me"}
        addresses = {key: f"{issuer.url}/{path}" for key, path in (paths | {"jwks_uri": "keys"}).items()}
        self.answer(200, {"issuer": issuer.url} | addresses | issuer.metadata)

    def do_POST(self) -> None:
        issuer = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if issuer.status:
            return self.fail()
        basic = "Basic " + base64.b64encode(b"wall:s3cret%2Bof%2Fthe%20client").decode()
        wants_form = issuer.metadata.get("token_endpoint_auth_methods_supported") == ["client_secret_post"]
        if not (form.get("client_secret") == CLIENT_SECRET if wants_form else self.headers["Authorization"] == basic):
            return self.answer(401, {"error": "invalid_client"})
        if form["grant_type"] == "refresh_token":
            if form["refresh_token"] not in issuer.refresh_tokens:
                issuer.reuses += 1
                return self.answer(400, {"error": "invalid_grant"})
            issuer.refresh_tokens.discard(form["refresh_token"])
            issuer.renewals += 1
            return self.answer(200, issuer.tokens())
        asked = issuer.codes.get(form["code"], {})
        challenge = encoded(hashlib.sha256(form["code_verifier"].encode()).digest())
        if (asked.get("code_challenge"), asked.get("redirect_uri")) != (challenge, form["redirect_uri"]):
            return self.answer(400, {"error": "invalid_grant"})
        self.answer(200, issuer.tokens(nonce=asked["nonce"]))

    def fail(self) -> None:
        self.server.outages += 1
        self.answer(self.server.status or 500, {})

    def answer(self, status: int, body: object, headers: dict[str, str] | None = None) -> None:
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


@dataclass
class Trip:
    """A browser that has been to the issuer, and is about to come back."""

    callback: str
    cookie: dict[str, str]

    @staticmethod
    def begin(server: Server, next: str = "/", headers: dict[str, str] | None = None) -> "Trip":
        leaving = server.request("GET", f"/login/oidc?{urlencode({'next': next})}", headers=headers)
        assert leaving.status == 303, leaving.body
        back = urlsplit(request("GET", leaving.headers["Location"]).headers["Location"])
        return Trip(f"{back.path}?{back.query}", cookie_header(leaving.headers["Set-Cookie"]) | (headers or {}))

    def end(self, server: Server) -> Reply:
        return server.request("GET", self.callback, headers=self.cookie)


def cookie_of(reply: Reply) -> dict[str, str]:
    assert reply.status == 303, reply.body
    return cookie_header(
        next(field for field in reply.headers.get_all("Set-Cookie", []) if field.startswith("vitrine="))
    )


def single_sign_on(server: Server) -> dict[str, str]:
    """Returns the header that a signed-in browser would send."""
    return cookie_of(Trip.begin(server).end(server))
