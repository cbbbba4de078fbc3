"""A service whose answers are written in a JSON file.

    scripted_service.py PORT SCRIPT [OWN_PEM [CLIENTS_PEM]]

The script maps "METHOD /path" to a list of answers, given in turn; the last one repeats. An
answer has a status, and may have a body, headers, a delay, or an action instead of a response.
Each request is appended to the file that $REQUEST_LOG names.
"""

import json
import os
import socket
import ssl
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

with open(sys.argv[2], encoding="utf-8") as file:
    SCRIPT = json.load(file)


class Handler(BaseHTTPRequestHandler):
    def __getattr__(self, name):
        if name.startswith("do_"):
            return self.serve
        raise AttributeError(name)

    def serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        if "REQUEST_LOG" in os.environ:
            entry = {"line": f"{self.command} {self.path}", "body": body, **self.headers}
            with open(os.environ["REQUEST_LOG"], "a") as log:
                print(json.dumps(entry), file=log)
        answers = SCRIPT.get(f"{self.command} {self.path.partition('?')[0]}", [{"status": 404}])
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        time.sleep(answer.get("delay", 0))
        getattr(self, answer.get("action", "respond"))(answer)

    def respond(self, answer):
        self.send_response(answer.get("status", 200))
        headers = {"Content-Type": "application/json", **answer.get("headers", {})}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(answer.get("body", {})).encode())

    def hang_up(self, answer):
        self.connection.shutdown(socket.SHUT_RDWR)

    def crash(self, answer):
        print("out of cheese", flush=True)
        os._exit(7)

    def stream(self, answer):
        self.respond({"headers": {"Content-Type": "text/event-stream"}})
        self.rfile.read()

    def flow(self, answer):
        self.send_response(200)
        self.send_header("Content-Type", answer["type"])
        self.end_headers()
        while True:
            self.wfile.write(json.dumps(answer["body"]).encode() + b"\n")
            time.sleep(0.05)


server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
if len(sys.argv) > 3:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(sys.argv[3])
    if len(sys.argv) > 4:
        context.verify_mode = ssl.CERT_REQUIRED
        context.load_verify_locations(sys.argv[4])
    server.socket = context.wrap_socket(server.socket, server_side=True)
server.serve_forever()
