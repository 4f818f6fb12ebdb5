"""A wall behind a login, and every way of getting at it."""

from http.cookies import SimpleCookie

from .server import Server
from .session import Session

PASSWORD = "correct horse"
# Of that password, at a cost low enough for tests that sign in often.
HASH = "$argon2id$v=19$m=8,t=1,p=1$bRjn0udwgWKi1ERl6PZP1g$6Qla78dsRsCbT7RmOqbkQqh0u0nuG/SiCp7K6yz44b4"
ADMIN_TOKEN = "admin-secret"
ENV = {"VITRINE_TOKEN": ADMIN_TOKEN, "HASH": HASH}
USERS = '{ada: {password-hash: "${HASH}", role: admin}, vic: {password-hash: "${HASH}"}}'
TOKENS = """{
    ci: {secret: push-secret, push: ["build-*"]},
    probe: {secret: read-secret, read: true},
    root: {secret: root-secret, admin: true}}"""
# Words that only someone who may look at the wall can know.
PRIVATE = ["Confidential", "Operations", "Payroll", "salaries", "greeting", "Ahoy", "Ninety"]


def config(viewing: str = "login", users: str = USERS, tokens: str = TOKENS, server: str = "{}") -> str:
    return f"""
title: Confidential
server: {server}
access:
  viewing: {viewing}
  users: {users}
  tokens: {tokens}
boards:
  - id: ops
    title: Operations
    widgets:
      - {{id: greeting, type: text, text: Ahoy}}
      - {{id: build-time, type: number}}
      - {{id: rows, type: table, notify: []}}
  - id: pay
    title: Payroll
    widgets: [{{id: salaries, type: text, text: Ninety}}]
"""


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


ADMIN = bearer(ADMIN_TOKEN)


def earn_claim(session: Session, name: str, password: str = PASSWORD) -> str:
    session.send("login", "submit", {"username": name, "password": password})

    def claims() -> list[str]:
        return [e.data["value"] for e in session.events if e.name == "effect" and e.data["name"] == "claim"]

    session.until(claims)
    return claims()[-1]


def cookie_header(set_cookie: str) -> dict[str, str]:
    return {"Cookie": "; ".join(f"{name}={morsel.value}" for name, morsel in SimpleCookie(set_cookie).items())}


def sign_in(server: Server, name: str, password: str = PASSWORD) -> dict[str, str]:
    """Returns the header that a signed-in browser would send."""
    reply = server.request("POST", "/claim", {"claim": earn_claim(server.open("/login"), name, password)})
    assert reply.status == 204, reply.body
    return cookie_header(reply.headers["Set-Cookie"])


def share(server: Server, **order: object) -> dict[str, str]:
    reply = server.request("POST", "/api/shares", order, ADMIN)
    assert reply.status == 201, reply.body
    link: dict[str, str] = reply.json
    return link


def private_words(heard: object) -> list[str]:
    return [word for word in PRIVATE if word in str(heard)]
