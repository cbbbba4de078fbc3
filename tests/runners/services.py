"""Small services in the usual layouts. Each answers GET /total with 55, and has a test of that."""

import json
from dataclasses import dataclass

TOTAL = {"type": "object", "required": ["total"], "properties": {"total": {"type": "integer"}}}
ANSWER = {"description": "The total", "content": {"application/json": {"schema": TOTAL}}}
SPEC = {"openapi": "3.0.3", "info": {"title": "Shop", "version": "1"},
        "paths": {"/total": {"get": {"responses": {"200": ANSWER}}}}}
FIXED_PORT = "18473"


@dataclass
class Service:
    needs: str  # A program.
    files: dict
    prepare: str = "true"  # What its developers have run in their checkout.


def below(folder, files):
    return {f"{folder}/{path}": text for path, text in files.items()}


def express(port, test="node --test dist/"):
    versions = {"express": "5.3.0", "typescript": "5.9.3", "@types/node": "20.19.43"}
    options = {"outDir": "dist", "rootDir": "src", "module": "node16", "noCheck": True}
    return {
        ".gitignore": "node_modules\ndist\n",
        "package.json": json.dumps({
            "name": "shop", "version": "1.0.0", "private": True, "dependencies": versions,
            "scripts": {"build": "tsc", "start": "node dist/server.js", "test": test}}),
        "tsconfig.json": json.dumps({"compilerOptions": options}),
        "src/total.ts": "export const total: unknown = 55;\n",
        "src/server.ts": f"""import express from "express";
import {{ total }} from "./total";
const app = express();
app.get("/total", (_, response) => {{ response.json({{ total }}); }});
app.listen({port}, "127.0.0.1");
""",
        "src/total.test.ts": """import assert from "node:assert";
import test from "node:test";
import { total } from "./total";
test("adds", () => assert.strictEqual(total, 50 + 5));
""",
    }


def fastapi(package, folder, is_factory=False):
    making = 'app = FastAPI()\napp.get("/total")(lambda: {"total": TOTAL})\n'
    if is_factory:
        making = "def create_app():\n    " + making.replace("\n", "\n    ") + "return app\n"
    return {
        ".gitignore": ".venv\n__pycache__\n.pytest_cache\n",
        f"{folder}/__init__.py": "",
        f"{folder}/total.py": "TOTAL = 55\n",
        f"{folder}/main.py":
            f"from fastapi import FastAPI\nfrom {package}.total import TOTAL\n{making}",
        "tests/test_total.py":
            f"from {package}.total import TOTAL\ndef test_adds():\n    assert TOTAL == 50 + 5\n",
    }


def go(folder, imports, address):
    return {
        "go.mod": "module shop\n\ngo 1.19\n",
        "internal/sums/total.go": "package sums\n\nvar Total any = 55\n",
        "internal/sums/total_test.go": """package sums
import "testing"
func TestAdds(t *testing.T) { if Total != 50+5 { t.Fatal("wrong") } }
""",
        "cmd/migrate/main.go": "package main\n\nfunc main() {}\n",
        f"{folder}/main.go": f"""package main
import ("net/http"; {imports})
func main() {{
    {address}
    http.ListenAndServe(address, http.HandlerFunc(answer))
}}
""",
        f"{folder}/answer.go": """package main
import ("encoding/json"; "net/http"; "shop/internal/sums")
func answer(w http.ResponseWriter, _ *http.Request) {
    w.Header().Set("Content-Type", "application/json")
    json.NewEncoder(w).Encode(map[string]any{"total": sums.Total})
}
""",
    }


# Debian's FastAPI serves each environment, so nothing is fetched for Python.
VENV = "/usr/bin/python3 -m venv --without-pip --system-site-packages .venv"
PYPROJECT = {"pyproject.toml": """[project]
name = "shop"
version = "1"
requires-python = ">=3.9"
dependencies = []
[tool.poetry]
package-mode = false
[tool.uv]
package = false
"""}
FROM_FLAG = 'Number(process.argv[process.argv.indexOf("--port") + 1])'

SERVICES = {
    "express-npm": Service("npm", express("Number(process.env.PORT ?? 3000)"),
                           "npm install --no-audit && npm run build"),
    "express-pnpm-flag": Service("pnpm", express(FROM_FLAG, "tsc && node --test dist/"),
                                 "pnpm install && pnpm run build"),
    "express-yarn-fixed-port": Service("yarn", below("server", express(FIXED_PORT)),
                                       "cd server && yarn install"),
    "fastapi-venv": Service("python3", {**fastapi("app", "app"), "requirements.txt": ""}, VENV),
    "fastapi-src-factory": Service(
        "python3", below("backend", {**fastapi("shop", "src/shop", True), **PYPROJECT}),
        f"cd backend && {VENV}"),
    "fastapi-uv": Service("uv", {**fastapi("shop", "src/shop"), **PYPROJECT}, f"{VENV} && uv sync"),
    "fastapi-poetry": Service("poetry", {**fastapi("shop", "shop"), **PYPROJECT},
                              f"{VENV} && poetry install"),
    "go-root": Service("go", go(".", '"os"', 'address := "127.0.0.1:" + os.Getenv("PORT")')),
    "go-cmd-flag": Service("go", go(
        "cmd/shop", '"flag"',
        'var address string\nflag.StringVar(&address, "addr", ":8080", "where")\nflag.Parse()')),
    "go-fixed-port": Service("go", below("api", go(
        "cmd/server", "", f'address := "127.0.0.1:{FIXED_PORT}"'))),
}
