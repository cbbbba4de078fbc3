"""A stand-in for the comments of pull request 7, as GitHub's and GitLab's REST APIs serve them."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "board-token-123"
BOT = {"user": {"type": "Bot"}, "author_association": "NONE"}
GITHUB_LIST = "/repos/shop/orders/issues/7/comments"
GITLAB_LIST = "/projects/5/merge_requests/7/notes"


class JsonHandler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def answer(self, status, body, headers=()):
        self.send_response(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


class Handler(JsonHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path not in (GITHUB_LIST, GITLAB_LIST):
            return self.answer(404, {"message": "Not Found"})
        query = parse_qs(url.query)
        size, page = min(int(query["per_page"][0]), 100), int(query["page"][0])
        has_more = page * size < len(self.server.comments)
        link = [("Link", f'<{url.path}?page={page + 1}>; rel="next"')] if has_more else []
        self.answer(200, self.server.comments[(page - 1) * size:page * size], link)

    def write(self):
        content = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        token = self.headers.get("PRIVATE-TOKEN") or self.headers.get("Authorization", "")
        if self.server.is_read_only or token.removeprefix("Bearer ") != TOKEN:
            return self.answer(403, {"message": "Resource not accessible by integration"})
        if self.command == "POST" and self.path in (GITHUB_LIST, GITLAB_LIST):
            return self.answer(201, self.server.add(content["body"], **BOT))
        folder, _, number = self.path.rpartition("/")
        comment = self.server.comments[int(number) - 1]
        if (self.command, folder) == ("PUT", GITLAB_LIST) and comment["user"] != BOT["user"]:
            return self.answer(403, {"message": "403 Forbidden"})
        edits = [("PATCH", "/repos/shop/orders/issues/comments"), ("PUT", GITLAB_LIST)]
        if (self.command, folder) not in edits:
            return self.answer(404, {"message": "Not Found"})
        comment["body"] = content["body"]
        self.answer(200, comment)

    do_POST = do_PATCH = do_PUT = write


class CommentBoard(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.comments = []
        self.is_read_only = False
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def add(self, body, **author):
        self.comments.append({"id": len(self.comments) + 1, "body": body, **author})
        return self.comments[-1]

    def server_close(self):
        self.shutdown()
        super().server_close()
