"""Starting Porchlight and other programs, and talking to them."""

import hashlib
import hmac
import json
import os
import socket
import subprocess
import threading
import time
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
BINARY = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug/porchlight"
http = httpx.Client(trust_env=False, timeout=120)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(look, seconds=60):
    """Another process keeps its own time, so its work can only be waited for."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Programs:
    """The programs of one test, which end with it."""

    def __init__(self, folder):
        self.folder, self.children, self.servers = folder, [], []

    def start(self, *command, port=None, **options):
        child = subprocess.Popen([str(part) for part in command], cwd=self.folder, **options)
        self.children.append(child)
        if port:
            eventually(lambda: is_listening(port))
        return child

    def serve(self, handle, host="127.0.0.1"):
        """Answers each request with `handle(request, body)`, which gives a status, headers and a body."""

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                status, headers, body = handle(self, self.rfile.read(int(self.headers.get("Content-Length", 0))))
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(body)}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            do_GET = do_POST = do_DELETE = answer

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer((host, 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.servers.append(server)
        return f"http://{host}:{server.server_port}"

    def demo(self, *flags, scenario="none", days=10, date="2026-11-10"):
        usual = ["--json", "--date", date, "--scenario", scenario, "--days", days]
        return Porchlight(self, "demo", *usual, *flags)

    def stop(self):
        for child in self.children:
            child.kill()
            child.wait()
        for server in self.servers:
            server.shutdown()


class Porchlight:
    def __init__(self, programs, command, *flags, under=()):
        """`under` is a command that runs it in turn."""
        self.env = {"HOME": str(programs.folder), "PORCHLIGHT_DATA": str(programs.folder / "data")}
        # A demo that is killed cannot clear its own folder away.
        self.env["TMPDIR"] = str(programs.folder)
        # Nothing listens there, so no test can reach the real service.
        self.env |= dict.fromkeys(["PORCHLIGHT_WEATHER_URL", "PORCHLIGHT_GEOCODING_URL"], "http://127.0.0.1:0")
        if (programs.folder / "ca.pem").exists():
            self.env["SSL_CERT_FILE"] = str(programs.folder / "ca.pem")
        arguments = [command, *([] if "--port" in flags else ["--listen", "127.0.0.1:0"]), *flags]
        self.child = programs.start(*under, BINARY, *arguments, env=self.env, stdout=subprocess.PIPE, text=True)
        line = self.child.stdout.readline()
        assert line, "Porchlight did not start"
        self.ready = json.loads(line) if command == "demo" else {"url": line.split()[-1].rstrip("/")}
        self.url = self.ready["url"]
        self.home = self.ready.get("homes", [None])[0]

    def command(self, *arguments):
        done = subprocess.run([BINARY, *map(str, arguments)], env=self.env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def rpc(self, person, method, params):
        headers = {"Authorization": f"Bearer {self.home['tokens'][person]}"}
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return http.post(f"{self.url}/mcp", headers=headers, json=message).raise_for_status().json()["result"]

    def call(self, person, tool, /, **arguments):
        result = self.rpc(person, "tools/call", {"name": tool, "arguments": arguments})
        assert not result["isError"], result
        return result["structuredContent"]

    def advance(self, minutes):
        reply = http.post(f"{self.url}/demo/clock", json={"advance_minutes": minutes})
        return datetime.fromisoformat(reply.raise_for_status().json()["now"])

    def advance_until(self, look, step=1):
        for _ in range(1500 // step):
            if found := look():
                return found
            self.advance(step)
        raise AssertionError("a day passed, and it never happened")

    def messages(self):
        return http.get(f"{self.url}/demo/messages").json()

    def heard(self):
        return [f"{message['to']} {message['kind']}" for message in self.messages()]

    def motion(self, room, at):
        return self.ring(self.home["devices"][room], "motion_detected", at)

    def ring(self, device, kind, at, **more):
        millis = int(at.timestamp() * 1000)
        data = {"id": f"{device}_{kind}_{millis}", "type": kind}
        data["attributes"] = {"source": device, "timestamp": millis, **more}
        body = json.dumps({"meta": {"account_id": self.home["account_id"]}, "data": data}).encode()
        signature = hmac.new(self.ready["ring_key"].encode(), body, hashlib.sha256).hexdigest()
        return http.post(f"{self.url}/webhooks/ring", content=body, headers={"X-Signature": f"sha256={signature}"})


def make_certificate(folder):
    """A throwaway authority, ca.pem, and its certificate for localhost: server.pem and server.key."""

    def openssl(arguments):
        new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        subprocess.run(["openssl", *new.split(), *arguments.split()], cwd=folder, check=True, capture_output=True)

    openssl("-subj /CN=test -keyout ca.key -out ca.pem")
    extensions = "-addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
    openssl(f"-subj /CN=localhost -CA ca.pem -CAkey ca.key {extensions} -keyout server.key -out server.pem")
