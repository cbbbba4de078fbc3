"""A stand-in for pull request 7 and its history, as GitHub's and GitLab's REST APIs serve them."""

import threading
from datetime import datetime, timedelta, timezone
from http.server import HTTPServer
from urllib.parse import parse_qs, urlsplit

from comment_board import JsonHandler

TOKEN = "forge-token-456"
LABEL = "test-reviewer"
GITHUB = "/repos/shop/orders"
GITLAB = "/projects/5/merge_requests/7"


class Handler(JsonHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        token = self.headers.get("PRIVATE-TOKEN") or self.headers.get("Authorization", "")
        if token.removeprefix("Bearer ") != TOKEN:
            return self.answer(401, {"message": f"Bad credentials: {token}"})
        if url.path in self.server.forbidden:
            return self.answer(403, {"message": "Resource not accessible by integration"})
        forges = [self.server, *self.server.others]
        answers = [forge.resources(query).get(url.path) for forge in forges]
        body = next((answer for answer in answers if answer), answers[0] or [])
        if not isinstance(body, list):
            return self.answer(200, body)
        size, page = min(int(query["per_page"]), 100), int(query["page"])
        link = [("Link", f'<{url.path}?page={page + 1}>; rel="next"')] * (page * size < len(body))
        items = body[(page - 1) * size:page * size]
        if url.path.endswith("/actions/runs"):
            return self.answer(200, {"total_count": len(body), "workflow_runs": items}, link)
        self.answer(200, items, link)


class LabelForge(HTTPServer):
    """Each thing that happens takes a minute. The author is `author`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.now = datetime(2024, 5, 1, 12, tzinfo=timezone.utc)
        self.head, self.labels, self.forbidden = None, set(), set()
        self.target, self.number = "main", 7
        self.others = []  # More pull requests, which this server answers for too.
        self.events, self.runs, self.label_events, self.versions = [], [], [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()

    def record(self, records, **fields):
        """GitLab's times have fractions, and may be in the server's own zone."""
        time = self.now.strftime("%Y-%m-%dT%H:%M:%SZ")
        if records is self.versions or records is self.label_events:
            zone = timezone(timedelta(hours=-5 if records is self.versions else 2))
            time = self.now.astimezone(zone).isoformat(timespec="milliseconds")
        records.append({"id": len(records) + 1, "created_at": time, **fields})

    def happen(self, event, user="author", **fields):
        self.now += timedelta(minutes=1)
        self.record(self.events, event=event, actor={"login": user}, **fields)

    def push(self, head, base, forced=False, starts_run=True):
        if forced:
            self.happen("head_ref_force_pushed")
        self.now += timedelta(minutes=1)
        self.head = head
        self.record(self.versions, head_commit_sha=head, base_commit_sha=base)
        if starts_run:
            self.record(self.runs, head_sha=head, head_repository={"id": 1})

    def label(self, user, name=LABEL, remove=False):
        self.happen("unlabeled" if remove else "labeled", user, label={"name": name})
        action = "remove" if remove else "add"
        self.record(self.label_events, action=action, user={"username": user}, label={"name": name})
        (self.labels.discard if remove else self.labels.add)(name)

    def resources(self, query):
        branch = f"fix/a&b{self.number}"
        is_own_branch = (query.get("event"), query.get("branch")) == ("pull_request", branch)
        return {
            f"{GITHUB}/pulls/{self.number}": {
                "user": {"login": "author"},
                "head": {"sha": self.head, "ref": branch, "repo": {"id": 1}},
                "base": {"ref": self.target},
                "labels": [{"name": name} for name in self.labels],
            },
            f"{GITHUB}/issues/{self.number}/events": self.events,
            f"{GITHUB}/actions/runs": self.runs[::-1] if is_own_branch else [],
            GITLAB: {"author": {"username": "author"}, "sha": self.head, "labels": [*self.labels],
                     "target_branch": self.target},
            f"{GITLAB}/resource_label_events": self.label_events,
            f"{GITLAB}/versions": self.versions[::-1],
        }
