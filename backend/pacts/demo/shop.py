"""A small shop to run the example specs against: python -m pacts.demo.shop [PORT] [--edition E] [--smtp-port PORT]."""

import argparse
import json
import smtplib
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.message import EmailMessage
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from typing import Any, Literal, get_args
from urllib.parse import parse_qsl

Edition = Literal["original", "redesigned", "broken"]

SITE = Path(__file__).parent / "site"
# A request only ever picks a key of this table, so no address can reach outside the folder.
FILES = {path.relative_to(SITE).as_posix(): path for path in SITE.rglob("*") if path.is_file()}
STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
PRODUCTS: list[dict[str, Any]] = json.loads(FILES["products.json"].read_bytes())
PAGES = {
    "/": "home",
    **{f"/{page}": page for page in ("cart", "checkout", "confirmation", "sign-in", "track")},
    **{f"/products/{product['id']}": "product" for product in PRODUCTS},
}
ACCOUNT = {"username": "demo", "password": "open-sesame"}
ORDER_FIELDS = ("name", "email", "street", "city", "postcode", "country", "delivery", "items")
FIRST_ORDER_NUMBER = 10401
MAX_BODY_BYTES = 65536


class Shop(ThreadingHTTPServer):
    """The cart and the sign-in live in the browser; the server keeps only the orders, by number."""

    # Browsers side by side overflow the default backlog of five.
    request_queue_size = 128

    def __init__(self, port: int = 0, edition: Edition = "original", smtp_port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.edition: Edition = edition
        self.smtp_port = smtp_port
        self.orders: dict[str, dict[str, Any]] = {}
        self._numbering = threading.Lock()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"

    def place(self, details: dict[str, Any]) -> dict[str, Any]:
        with self._numbering:
            number = f"EO-{FIRST_ORDER_NUMBER + len(self.orders)}"
            self.orders[number] = {**details, "number": number, "status": "Being packed"}
            return self.orders[number]

    def confirm(self, order: dict[str, Any]) -> None:
        """By mail, where it has been told of a server on this machine."""
        if not self.smtp_port:
            return
        message = EmailMessage()
        message["From"], message["Subject"] = "orders@shop.example", f"Your order {order['number']}"
        message["To"] = recipient = " ".join(str(order["email"]).split())
        link = f"{self.url}/track?number={order['number']}"
        message.set_content(
            f'<p>Thank you, {escape(str(order["name"]))}.<p><a href="{link}">Track your order</a>', "html"
        )
        with smtplib.SMTP("127.0.0.1", self.smtp_port, "localhost", timeout=5) as server:
            server.send_message(message, to_addrs=[recipient])

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser that leaves a page drops its open requests, which is no fault of the shop.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Shop

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        static = FILES.get(path.removeprefix("/static/"))
        if path == "/api/products":
            asked = dict(parse_qsl(query))
            self._send_json(HTTPStatus.OK, _search(asked.get("q", ""), asked.get("sort", "")))
        elif path.startswith("/api/orders/"):
            self._track(path.removeprefix("/api/orders/"))
        elif static and static.suffix in STATIC_TYPES:
            self._send(HTTPStatus.OK, STATIC_TYPES[static.suffix], static.read_bytes())
        else:
            page = _render(PAGES.get(path, "not-found"), self.server.edition)
            self._send(HTTPStatus.OK if path in PAGES else HTTPStatus.NOT_FOUND, "text/html", page.encode())

    def do_POST(self) -> None:
        body = self._read_object()
        if body is None:
            self._refuse(HTTPStatus.BAD_REQUEST, "Send a small JSON object.")
        elif self.path == "/api/session":
            self._sign_in(body)
        elif self.path == "/api/orders":
            self._order(body)
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "There is nothing at this address.")

    def log_message(self, format: str, *args: Any) -> None:
        """Stay silent: the terminal belongs to the test run."""

    def _sign_in(self, body: dict[str, Any]) -> None:
        if body == ACCOUNT:
            self._send_json(HTTPStatus.OK, {"username": body["username"]})
        else:
            self._refuse(HTTPStatus.UNAUTHORIZED, "Wrong username or password.")

    def _order(self, body: dict[str, Any]) -> None:
        if self.server.edition == "broken":
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, "The order could not be saved.")
        elif missing := [field for field in ORDER_FIELDS if not body.get(field)]:
            self._refuse(HTTPStatus.BAD_REQUEST, f"The order has no {', '.join(missing)}.")
        else:
            self.server.confirm(order := self.server.place(body))
            self._send_json(HTTPStatus.CREATED, order)

    def _track(self, number: str) -> None:
        if order := self.server.orders.get(number.upper()):
            self._send_json(HTTPStatus.OK, order)
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "We have no order with that number.")

    def _read_object(self) -> dict[str, Any] | None:
        try:
            length = int(self.headers.get("Content-Length", "0"))
            body = json.loads(self.rfile.read(length)) if 0 < length <= MAX_BODY_BYTES else None
        except ValueError:
            return None
        return body if isinstance(body, dict) else None

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._send_json(status, {"error": reason})

    def _send_json(self, status: HTTPStatus, value: object) -> None:
        self._send(status, "application/json", json.dumps(value).encode())

    def _send(self, status: HTTPStatus, content_type: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        # The edition can change between two visits to one address.
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)


def _search(words: str, sort: str) -> list[dict[str, Any]]:
    wanted = words.lower().split()
    found = [product for product in PRODUCTS if all(word in product["name"].lower() for word in wanted)]
    field = sort.removeprefix("-")
    if field in ("name", "price"):
        found.sort(key=lambda product: product[field], reverse=sort.startswith("-"))
    return found


def _render(page: str, edition: Edition) -> str:
    look = "redesigned" if edition == "redesigned" else "original"
    layout, content, art = (
        FILES[name].read_text(encoding="utf-8") for name in (f"{look}/layout.html", f"{look}/{page}.html", "art.svg")
    )
    return Template(layout).substitute(page=page, content=content, art=art)


@contextmanager
def serving(port: int = 0, edition: Edition = "original", smtp_port: int = 0) -> Iterator[Shop]:
    """Serve in the background for the length of a `with` block. Port 0 takes a free port."""
    with Shop(port, edition, smtp_port) as shop:
        # shutdown() waits out one poll, which is half a second by default.
        thread = threading.Thread(target=shop.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True)
        thread.start()
        try:
            yield shop
        finally:
            shop.shutdown()
            thread.join()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pacts.demo.shop", description="Serve the demo shop.")
    parser.add_argument("port", nargs="?", type=int, default=0, metavar="PORT", help="default: a free port")
    parser.add_argument("--edition", choices=get_args(Edition), default="original")
    parser.add_argument("--smtp-port", type=int, default=0, help="where to send confirmations; default: nowhere")
    args = parser.parse_args()
    try:
        shop = Shop(args.port, args.edition, args.smtp_port)
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on port {args.port}: {error}")
    with shop, suppress(KeyboardInterrupt):
        print(f"The {shop.edition} shop is at {shop.url} (Ctrl+C stops it)", flush=True)
        shop.serve_forever()


if __name__ == "__main__":
    main()
