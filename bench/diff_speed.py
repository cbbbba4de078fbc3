"""How long `diff` takes on a large spec and an edited copy, beside the time to load both.

python3 bench/diff_speed.py build/specgate api.github.com.json
"""

import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

RUNS = 7
EDITED_SCHEMAS = 30


def edit(spec: dict[str, Any]) -> None:
    """Edits the most used component and some others, and removes some paths."""
    chance = random.Random(1)
    text = json.dumps(spec)
    objects = {
        name: schema
        for name, schema in spec["components"]["schemas"].items()
        if schema.get("required") and schema.get("properties")
    }
    most_used = max(objects, key=lambda name: text.count(f'/{name}"'))
    for name in [most_used, *chance.sample(sorted(objects), EDITED_SCHEMAS - 1)]:
        objects[name]["required"] = objects[name]["required"][1:]
        objects[name]["properties"]["added"] = {"type": "string"}
    for path in chance.sample(sorted(spec["paths"]), 5):
        del spec["paths"][path]


def cpu_seconds(*arguments: object) -> float:
    """The median over some runs. Unlike the clock's time, it is not flattered by a second core."""
    times = []
    for _ in range(RUNS):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return statistics.median(times)


def main() -> None:
    spec = json.loads(Path(sys.argv[2]).read_text())
    with tempfile.TemporaryDirectory() as folder:
        old, new, broken = (Path(folder) / f"{name}.json" for name in ("old", "new", "broken"))
        old.write_text(json.dumps(spec))
        edit(spec)
        new.write_text(json.dumps(spec))
        # Beside a file that is no spec, `diff` loads the other and stops.
        broken.write_text("{}")
        loading = cpu_seconds("diff", old, broken) + cpu_seconds("diff", new, broken)
        report = subprocess.run([sys.argv[1], "diff", old, new], capture_output=True, text=True)
        print(report.stdout.splitlines()[0])
        print(f"loading both: {loading:.2f} s")
        for form in ("text", "json"):
            seconds = cpu_seconds("diff", old, new, "--format", form)
            print(f"diff as {form}: {seconds:.2f} s, {seconds / loading:.1f} times as long")


if __name__ == "__main__":
    main()
