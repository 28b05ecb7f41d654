"""The least that a Python care server does: baseline_server.py PORT FOLDER"""

import hashlib
import hmac
import json
import sqlite3
import sys
import time

from mcp.server.mcpserver import MCPServer
from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import JSONResponse

db = sqlite3.connect(f"{sys.argv[2]}/care.db", check_same_thread=False)
db.executescript("""
    PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
    CREATE TABLE events(request TEXT PRIMARY KEY, home TEXT, device TEXT, kind TEXT, at INTEGER);
    CREATE INDEX by_home ON events(home, at);
    CREATE TABLE audit(at REAL, what TEXT);
""")
server = MCPServer("baseline", log_level="WARNING")


class Status(BaseModel):
    state: str
    summary: str


async def webhook(request: Request) -> JSONResponse:
    body = await request.body()
    expected = "sha256=" + hmac.new(b"baseline", body, hashlib.sha256).hexdigest()
    if not hmac.compare_digest(expected, request.headers.get("x-signature", "")):
        return JSONResponse({}, 401)
    event = json.loads(body)
    meta, data = event["meta"], event["data"]
    row = (
        meta["request_id"],
        meta["account_id"],
        data["attributes"]["source"],
        data["type"],
        data["attributes"]["timestamp"],
    )
    with db:
        added = db.execute("INSERT OR IGNORE INTO events VALUES (?,?,?,?,?)", row).rowcount
    return JSONResponse({"status": "stored" if added else "duplicate"})


@server.tool()
async def get_wellbeing_status() -> Status:
    """How the resident is today."""
    with db:
        db.execute("INSERT INTO audit VALUES (?, 'status')", (time.time(),))
    last = db.execute("SELECT max(at) FROM events WHERE home = 'home0'").fetchone()[0]
    return Status(state="usual", summary=f"Last activity at {last}.")


server.custom_route("/webhooks/ring", methods=["POST"])(webhook)
server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]), stateless_http=True, json_response=True)
