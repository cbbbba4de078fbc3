"""A service that answers GET /a in one bad way, and anything else well.

    unruly_service.py PORT WAY
"""

import os
import socket
import socketserver
import struct
import sys
import time
import zlib
from itertools import chain, repeat

STATUS = b"HTTP/1.1 200 OK\r\n"
HEAD = STATUS + b"Content-Type: application/json\r\n"
GOOD = HEAD + b"Content-Length: 2\r\n\r\n{}"
CHUNKED = HEAD + b"Transfer-Encoding: chunked\r\n\r\n"
BLANKS = b" " * 2**16


def slowly(parts):
    for part in parts:
        yield part
        time.sleep(0.02)


def packed_blanks():
    packer = zlib.compressobj(wbits=31)
    yield packer.compress(BLANKS * 16) + packer.flush(zlib.Z_FULL_FLUSH)
    yield from repeat(packer.compress(BLANKS * 16) + packer.flush(zlib.Z_FULL_FLUSH))


def whole(body):
    yield HEAD + b"Content-Length: %d\r\n\r\n" % len(body) + body


def logging_much():
    os.ftruncate(1, 4 * 2**30)  # A hole, which takes no room on the disk.
    yield GOOD


def many_of(item):
    yield from whole(b'{"n":[' + item * (60 * 2**20 // len(item)) + b"0]}")


WAYS = {
    "hangs": slowly(repeat(b"")),
    "drips its headers": slowly(chain([STATUS + b"X: "], repeat(b"x"))),
    "drips its body": slowly(chain([HEAD + b"\r\n"], repeat(b" "))),
    "resets at once": [],
    "resets in its body": slowly([HEAD + b"\r\n{}"]),
    "closes at once": [],
    "closes in its headers": [HEAD + b"Content-Le"],
    "closes in a chunk": [CHUNKED + b"9\r\n{}"],
    "sends less than it says": [HEAD + b"Content-Length: 100\r\n\r\n{}"],
    "sends more than it says": [HEAD + b"Content-Length: 1\r\n\r\n{}"],
    "says a negative length": [HEAD + b"Content-Length: -2\r\n\r\n{}"],
    "says a terabyte": [HEAD + b"Content-Length: 1000000000000\r\n\r\n{}"],
    "speaks no HTTP": [b"SSH-2.0-OpenSSH\r\n"],
    "packs wrongly": [HEAD + b"Content-Encoding: gzip\r\n\r\nnot packed at all"],
    "floods": chain([HEAD + b"\r\n"], repeat(BLANKS)),
    "floods in chunks": chain([CHUNKED], repeat(b"10000\r\n" + BLANKS + b"\r\n")),
    "floods packed": chain([HEAD + b"Content-Encoding: gzip\r\n\r\n"], packed_blanks()),
    "floods one header": chain([STATUS + b"X: "], repeat(b"x" * 2**16)),
    "floods headers": chain([STATUS], repeat(b"X: y\r\n" * 1000)),
    "floods trailers": chain([CHUNKED + b"2\r\n{}\r\n0\r\n"], repeat(b"X: y\r\n" * 1000)),
    "floods interim answers": repeat(b"HTTP/1.1 103 Early Hints\r\n\r\n" * 1000),
    "nests deeply": whole(b"[" * 10**6 + b"]" * 10**6),
    "sends millions of values": many_of(b"{},"),
    "logs gigabytes": logging_much(),
}


class Handler(socketserver.StreamRequestHandler):
    def handle(self):
        line = self.rfile.readline()
        while self.rfile.readline().strip():
            pass
        if not line.startswith(b"GET /a "):
            self.wfile.write(GOOD)
            return
        for part in WAYS[sys.argv[2]]:
            self.wfile.write(part)
        if sys.argv[2].startswith("resets"):
            self.request.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            os.close(self.request.detach())


socketserver.ThreadingTCPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
