"""The `start` and `setup` that `init` offers. tests/runners runs such commands for real."""

import json
import re

import pytest
import yaml
from project import check_format, spec

NPM = "test -d node_modules || npm ci"
BUILT = {"build": "tsc", "start": "node dist/server.js"}
GO_MAIN = "package main\n\nfunc main() {\n%s\n}\n"
VENV = {".gitignore": "*env\n", ".venv/pyvenv.cfg": "home = /usr/bin", "requirements.txt": ""}
MAKE_VENV = ("test -d {0} || {{ python3 -m venv {0} && "
             "{0}/bin/pip install pytest -r requirements.txt; }}")
FACTORY = "def helper():\n    pass\n\ndef create_app():\n    app = FastAPI()\n    return app\n"


def express(code, scripts=BUILT, folder=".", lock="package-lock.json"):
    return {f"{folder}/package.json": {"scripts": scripts, "dependencies": {"express": "5"}},
            f"{folder}/{lock}": "", f"{folder}/src/server.ts": code}


def go(code, folder=".", **more):
    return {"go.mod": "module shop", f"{folder}/main.go": GO_MAIN % code, **more}


SERVICES = {
    "Express, built": (express("app.listen(process.env.PORT ?? 3000)"),
                       {"setup": f"{NPM} && npm run build", "start": "npm start"}),
    "Express, with its own variable": (
        express("connect(process.env.DB_PORT)\nconst { APP_PORT = 1 } = process.env\n"
                "app.listen(APP_PORT)"), {"start": "APP_PORT=$PORT npm start"}),
    "Express, with a flag": (express("app.listen(after('--port'))"),
                             {"start": "npm start -- --port $PORT"}),
    "Express, on a fixed port": (
        express("// was process.env.PORT\nconst PORT = 3001\napp.listen(PORT)"),
        {"start": "npm start", "url": "http://127.0.0.1:3001"}),
    "Express, with a port in its script": (
        express("app.listen(process.env.PORT)", {"serve": "PORT=8081 node a.js"}),
        {"setup": NPM, "start": "npm run serve", "url": "http://127.0.0.1:8081"}),
    "Express, with yarn beside a web client": (
        {**express("app.listen(process.env.PORT)", folder="my server", lock="yarn.lock"),
         **express("render()", {"start": "vite"}, "client")},
        {"setup": "cd 'my server' && yarn install --frozen-lockfile && yarn run build",
         "start": "cd 'my server' && yarn start"}),
    "Go, in the root": (go('http.ListenAndServe(":"+os.Getenv("PORT"), nil)'),
                        {"setup": "go build -o /dev/null .", "start": "go run ."}),
    "Go, beside another program": (
        {**go('flag.Int("port", 5432, "the database")', "cmd/admin"),
         **go('a := flag.String("addr", ":80", "where")\nshop.Go(*a)', "cmd/server")},
        {"start": "go run ./cmd/server --addr 127.0.0.1:$PORT"}),
    "Go, with a flag": (go('flag.IntVar(&c.port, "port", 4000, "the port")', "cmd/shop"),
                        {"start": "go run ./cmd/shop --port $PORT"}),
    "Go, with settings in a library": (
        go("serve()", **{"config/c.go": 'type C struct { A string `env:"HTTP_ADDR"` }'}),
        {"start": "HTTP_ADDR=127.0.0.1:$PORT go run ."}),
    "Go, on a fixed port": (go('r.Run(":8080")'), {"url": "http://127.0.0.1:8080"}),
    "FastAPI, in a virtual environment": (
        {**VENV, "app/main.py": "admin = FastAPI()\napp = FastAPI()",
         "tests/app.py": "app = FastAPI()"},
        {"setup": MAKE_VENV.format(".venv"),
         "start": ".venv/bin/python -m uvicorn app.main:app --port $PORT"}),
    "FastAPI, from a factory under src": (
        {"pyproject.toml": "", "src/shop/__init__.py": FACTORY},
        {"start": "python3 -m uvicorn shop:create_app --factory --app-dir src --port $PORT"}),
    "FastAPI, from a factory that is called": (
        {"shop/making.py": FACTORY, "shop/asgi.py": "api: FastAPI = create_app(settings)"},
        {"start": "python3 -m uvicorn shop.asgi:api --port $PORT"}),
    "FastAPI, below its environment": (
        {".gitignore": "env\n", "env/pyvenv.cfg": "home = /", "api/requirements.txt": "",
         "api/main.py": "app = fastapi.FastAPI()"},
        {"setup": "cd api && " + MAKE_VENV.format("../env"),
         "start": "cd api && ../env/bin/python -m uvicorn main:app --port $PORT"}),
    "Flask": ({"shop.py": "app = Flask(__name__)"},
              {"start": "python3 -m flask --app shop.py:app run --port $PORT"}),
}


def set_up(project, files):
    for name, content in {"docs/openapi.json": spec(), **files}.items():
        project.write(name, content)
    project.branch()
    steps = json.loads(project.run(0, "init", "--format=json"))["next"]
    text = (project.root / "specgate.yaml").read_text()
    config = yaml.safe_load(re.sub(r"# (setup|start|url|spec_url):", r"\1:", text))
    return check_format(config, "config"), steps


@pytest.mark.parametrize("name", SERVICES)
def test_the_service_is_offered_with_its_setup(empty, name):
    files, expected = SERVICES[name]
    config, steps = set_up(empty, files)
    [api] = config["apis"]
    assert {key: api.get(key) for key in {*expected, "url"}} == {"url": None, **expected}
    offered = yaml.safe_load(steps[0].partition("\n")[2])
    assert {"spec": "docs/openapi.json", **offered} == api


@pytest.mark.parametrize("scripts, test, build, run", [
    ({"test": "node --test"}, "import '../src/a.js'", "", "node --test *"),
    ({"test": "node --test"}, "import '../dist/a.js'", " && npm run build", "node --test *"),
    ({"test": "node --test dist/"}, "", " && npm run build", "node --test * dist/"),
    ({"test": "eslint && tsc -p t && node --test t"}, "", " && npx tsc -p t", "node --test * t"),
    ({"pretest": "tsc", "test": "node --test"}, "", " && npm run pretest", "node --test *"),
    ({"test": "node --import tsx --test a.ts"}, "", "", "node --import tsx --test * a.ts"),
    ({"test": "TZ=UTC tsx --test a.ts"}, "", "", "TZ=UTC npx tsx --test * a.ts"),
])
def test_tests_that_use_the_build_get_one(empty, scripts, test, build, run):
    files = {**express("", {**BUILT, **scripts}), "test/a.js": test}
    [suite] = set_up(empty, files)[0]["suites"]
    assert suite["setup"] == NPM + build
    assert re.sub(r'--test-reporter=.*xml"', "*", suite["run"]) == run
