"""Runs clang-tidy on the given sources, with the flags in build/lint/compile_commands.json.

Most of its time goes on library headers, so sources are first checked in batches, each joined into
one file. A batch that fails is halved. Only the plain run on a single source can fail the whole.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

BUILD = Path("build/lint")
MAX_BATCH = 16

# Leaves out templates that are never used, and takes a slow check from the compiler instead.
# Shadowing is left to the build: here a name would also shadow those of other sources.
QUICK = [
    "--extra-arg=-fdelayed-template-parsing",
    "--extra-arg=-Wno-shadow",
    "--extra-arg=-Wreserved-identifier",
    "--checks=-bugprone-reserved-identifier,clang-diagnostic-reserved-identifier",
]

UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.M | re.S)
DECLARED_NAME = re.compile(r"^\w[^=({\n]*?(\w+)(?: =|\(| ?\{|;)", re.M)
IMPORTED_NAME = re.compile(r"^\s*using (?:namespace )?[\w:]+;", re.M)

Flags = tuple[str, ...]


@dataclass
class Batch:
    flags: Flags
    sources: list[Path] = field(default_factory=list)
    local_names: set[str] = field(default_factory=set)


def flags_by_source() -> dict[Path, Flags]:
    """Each command is the compiler, the flags, and `-o OBJECT -c SOURCE`."""
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    return {Path(e["file"]).resolve(): tuple(shlex.split(e["command"])[1:-4]) for e in entries}


def local_names_in(text: str) -> set[str]:
    return set(DECLARED_NAME.findall("".join(UNNAMED_NAMESPACE.findall(text))))


def batches_of(sources: list[Path]) -> list[Batch]:
    """Sources share a batch if they have the same flags and no file-local name in common."""
    known_flags = flags_by_source()
    shared: list[Batch] = []
    alone: list[Batch] = []
    for source in sources:
        text = source.read_text(encoding="utf-8")
        flags = known_flags.get(source.resolve())
        # An imported name would reach the neighbours, whose use would hide that it is idle here.
        if flags is None or IMPORTED_NAME.search(text):
            alone.append(Batch((), [source]))
            continue
        names = local_names_in(text)
        with_room = (b for b in shared if b.flags == flags and len(b.sources) < MAX_BATCH)
        batch = next((b for b in with_room if b.local_names.isdisjoint(names)), None)
        if batch is None:
            batch = Batch(flags)
            shared.append(batch)
        batch.sources.append(source)
        batch.local_names |= names
    return shared + alone


def passes_quickly(*arguments: str | Path) -> bool:
    command = ["clang-tidy", *QUICK, *arguments]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def passes_alone(source: Path) -> bool:
    plain: list[str | Path] = ["clang-tidy", "--quiet", "-p", BUILD, source]
    return passes_quickly("-p", BUILD, source) or subprocess.call(plain) == 0


def passes_joined(sources: list[Path], flags: Flags) -> bool:
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        joined.write(b"\n".join(source.read_bytes() for source in sources))
        joined.flush()
        return passes_quickly("--config-file=.clang-tidy", joined.name, "--", *flags)


def failures_among(sources: list[Path], flags: Flags) -> list[Path]:
    if len(sources) == 1:
        return [] if passes_alone(sources[0]) else sources
    if passes_joined(sources, flags):
        return []
    middle = len(sources) // 2
    return failures_among(sources[:middle], flags) + failures_among(sources[middle:], flags)


def main() -> int:
    batches = batches_of([Path(name) for name in sys.argv[1:]])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        found = pool.map(lambda batch: failures_among(batch.sources, batch.flags), batches)
        failures = [source for sources in found for source in sources]
    for source in failures:
        print(f"clang-tidy refuses {source}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
