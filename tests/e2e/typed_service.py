"""A service that answers in the media type that is asked for.

    typed_service.py PORT SCRIPT

The script maps each path to its bodies by media type; the first is the default. A body that is a
list is sent piece by piece, and the connection then stays open.
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

with open(sys.argv[2], encoding="utf-8") as file:
    SCRIPT = json.load(file)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        bodies = SCRIPT.get(self.path, {"text/plain": "no such path"})
        wanted = self.headers.get("Accept", "").split(",")[0]
        media_type = wanted if wanted in bodies else next(iter(bodies))
        self.send_response(200 if self.path in SCRIPT else 404)
        if media_type:
            self.send_header("Content-Type", media_type)
        self.end_headers()
        self.wfile.write("".join(bodies[media_type]).encode())
        if isinstance(bodies[media_type], list):
            self.rfile.read()


ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
