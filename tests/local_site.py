"""A loopback site for small test pages. It records what each page says was done to it.

An element with an `x` attribute reports its clicks under that name, or, if it is a field, its value.
A script reports with `saw(name)` or `saw(name, value)`. `{{other-origin}}` is the same folder on a second origin.
"""

import contextlib
import json
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

REPORTER = Path(__file__).with_name("reporter.js").read_text("utf-8")


class LocalSite(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes = {}
        self.clicks = defaultdict(list)
        self.values = defaultdict(dict)
        self.received = defaultdict(list)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def put(self, folder, page=None, routes=None):
        """Serve a page at /folder/, forget what was done to the last one there, and return its address."""
        self.routes[folder] = {"": {"html": page}} | (routes or {})
        self.clicks.pop(folder, None)
        self.values.pop(folder, None)
        return f"http://127.0.0.1:{self.server_port}/{folder}/"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        received = self.rfile.read(int(self.headers["Content-Length"] or 0))
        _, folder, path = (urlsplit(self.path).path + "/" * (self.path.count("/") < 2)).split("/", 2)
        if path == "~report":
            self._record(folder, **json.loads(received))
        else:
            self.server.received[folder].append((self.command, path, dict(self.headers), received))
        route = {} if path == "~report" else self.server.routes.get(folder, {}).get(path, {"status": 404})
        time.sleep(route.get("delay", 0))
        if not route.get("drop"):
            with contextlib.suppress(ConnectionError):
                self._answer(folder, route)

    def do_POST(self):
        self.do_GET()

    def _record(self, folder, name, value=None):
        if value is None:
            self.server.clicks[folder].append(name)
        else:
            self.server.values[folder][name] = value

    def _answer(self, folder, route):
        text = route.get("body", "")
        if "html" in route:
            text = f'<!doctype html><meta charset="utf-8"><script>{REPORTER}</script>{route["html"]}'
        self.send_response(route.get("status", 200))
        kind = "text/html" if "html" in route else "text/plain"
        for name, value in ({"Content-Type": kind, "Cache-Control": "no-store"} | route.get("headers", {})).items():
            self.send_header(name, value)
        self.end_headers()
        other = f"http://localhost:{self.server.server_port}/{folder}/"
        self.wfile.write(text.replace("{{other-origin}}", other).encode())
        for _ in range(10 * route.get("trickle", 0)):  # seconds for which the body goes on
            self.wfile.write(b" " * 2000)
            time.sleep(0.1)

    def log_message(self, *_):
        pass
