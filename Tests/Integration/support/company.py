"""A wall with a board for everyone, one for finance and one for ops."""

from .access import HASH
from .server import Server


def company(access: str = "", server: str = "", viewing: str = "login", finance: str = "[finance]") -> str:
    """`access` and `server` are further keys of those sections."""
    return f"""
server: {{{server}}}
access: {{viewing: {viewing}, admins: [platform], users: {{fiona: {{password-hash: "{HASH}"}}}}, {access}}}
boards:
  - {{id: lobby, widgets: [{{id: greeting, type: text, text: Ahoy}}]}}
  - id: revenue
    allow: {finance}
    variables: {{region: {{options: [north, south]}}}}
    widgets: [{{id: takings, type: text, text: Ninety in the $region}}]
  - {{id: ops, allow: [ops], widgets: [{{id: queue, type: text, text: Calm}}]}}
"""


def boards_of(server: Server, headers: dict[str, str]) -> list[str] | int:
    """Or the status of the refusal."""
    reply = server.request("GET", "/api/boards", headers=headers)
    return [board["id"] for board in reply.json] if reply.status == 200 else reply.status
