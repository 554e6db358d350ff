"""A loopback server that speaks Gemini's wire format, and OpenAI's. Its answers are scripted: it is no model."""

import contextlib
import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    """A whole HTTP answer, in place of a model's."""

    body: object = ""
    status: int = 200
    delay: float = 0
    drop: bool = False
    headers: dict = field(default_factory=dict)


def candidate(text, finish="STOP"):
    content = {"role": "model", "parts": [{"text": text}]}
    return {"candidates": [{"content": content, "finishReason": finish}], "usageMetadata": {"totalTokenCount": 100}}


def completion(answer, finish="stop"):
    message = {"role": "assistant", "content": json.dumps(answer)}
    usage = {"prompt_tokens": 60, "completion_tokens": 10, "total_tokens": 70}
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish}], "usage": usage}


def error(status, message, **details):
    return Raw({"error": {"code": status, "message": message, "status": "ERROR", "details": [details]}}, status)


def draft(*steps, needs_page=False, reason=""):
    return {"steps": steps, "needs_page": needs_page, "reason": reason}


def move(*steps, done=True):
    return {"steps": steps, "done": done, "reason": ""}


def found(*css, **others):
    pairs = [*(("css", each) for each in css), *others.items()]
    candidates = [{"kind": kind, "value": str(value)} for kind, value in pairs]
    return {"outcome": "element" if pairs else "not_there", "candidates": candidates}


def by_hand(*steps):
    return {"outcome": "steps", "steps": steps}


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.says()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def says(self, *answers):
        """Each in turn, and the last one from then on. An answer may be a function of the request's data."""
        self.answers, self.requests, self.paths, self.times, self.keys = list(answers), [], [], [], []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, text = self.server, self.rfile.read(int(self.headers["Content-Length"])).decode()
        server.requests.append(text)
        server.paths.append(self.path)
        server.keys.append(self.headers["x-goog-api-key"])
        server.times.append(time.monotonic())
        answer = server.answers.pop(0) if len(server.answers) > 1 else server.answers[0]
        if callable(answer):
            answer = answer(json.loads(json.loads(text)["contents"][0]["parts"][0]["text"]))
        if not isinstance(answer, Raw):
            answer = Raw(completion(answer) if "chat/completions" in self.path else candidate(json.dumps(answer)))
        time.sleep(answer.delay)
        if not answer.drop:
            with contextlib.suppress(ConnectionError):
                self._send(answer)

    def do_PATCH(self):
        self.do_POST()

    def _send(self, answer):
        self.send_response(answer.status)
        for name, value in ({"Content-Type": "application/json"} | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((answer.body if isinstance(answer.body, str) else json.dumps(answer.body)).encode())

    def log_message(self, *_):
        pass
