"""Stands in for Playwright's Node, and passes its messages to the shared driver and back."""

import os
import socket
import sys
import threading


def pass_on_answers(driver: socket.socket) -> None:
    while answer := driver.recv(1 << 16):
        sys.stdout.buffer.write(answer)
        sys.stdout.buffer.flush()
    os._exit(0)


with socket.socket(socket.AF_UNIX) as driver:
    driver.connect(sys.argv[1])
    threading.Thread(target=pass_on_answers, args=(driver,), daemon=True).start()
    while request := os.read(0, 1 << 16):
        driver.sendall(request)
    os._exit(0)
