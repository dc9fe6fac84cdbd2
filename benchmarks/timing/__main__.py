"""Time every feature through the command line, Python and the web, on a small input and on ten times that.

python -m benchmarks.timing [GROUP...] [--seed N] [--scale X]

It prints a Markdown table. Each cell has CPU seconds for both inputs, their ratio, and peak MB for both.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.commands import Cost
from benchmarks.timing.cases import GROUPS, Case
from benchmarks.timing.measuring import through_command, through_python, through_web

_TOO_QUICK_FOR_A_RATIO = 0.05


def make_inputs(group: str, size: int, seed: int, folder: Path) -> Path:
    folder.mkdir(parents=True)
    command = [sys.executable, "-m", "benchmarks.timing.inputs", group, str(size), str(seed)]
    subprocess.run(command, cwd=folder, check=True, env=os.environ | {"PYTHONPATH": str(Path.cwd())})
    shutil.copytree(folder, folder.with_suffix(".python"))
    return folder


def cell(costs: list[Cost]) -> str:
    if not costs:
        return ""
    small, large = costs
    is_measurable = small.seconds and large.seconds >= _TOO_QUICK_FOR_A_RATIO
    growth = f" (×{large.seconds / small.seconds:.1f})" if is_measurable else ""
    return f"{small.seconds:.2f}, {large.seconds:.2f} s{growth}; {small.megabytes}, {large.megabytes} MB"


def row(case: Case, folders: list[Path]) -> list[str]:
    """The first folder is only for warming up: it pays for compiling modules, and in Python for imports."""
    return [
        cell([through_command(case.command, folder) for folder in folders if case.command][1:]),
        cell(through_python(case.python, [folder.with_suffix(".python") for folder in folders])),
        cell([through_web(case.web, folder) for folder in folders[1:] if case.web]),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    parser.add_argument("--keep", type=Path, help="a new folder for the inputs and results, to profile with")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    print("| Feature | Command line | Python | Web |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        # pip compiles modules when it installs them, but a checkout may have no compiled ones.
        os.environ.setdefault("PYTHONPYCACHEPREFIX", temporary)
        os.environ.update(PYTHONDONTWRITEBYTECODE="", OPENBLAS_NUM_THREADS="1")
        for name in options.groups or GROUPS:
            group, root = GROUPS[name], (options.keep or Path(temporary)).absolute() / name
            size = max(round(group.size * options.scale), 4)
            sizes = {"warm": size // 2, "small": size, "large": 10 * size}
            folders = [make_inputs(name, count, options.seed, root / kind) for kind, count in sizes.items()]
            print(f"| **{size:,} and {10 * size:,} {group.unit}** | | | |")
            for case in group.cases:
                print(f"| {' | '.join([case.name, *row(case, folders)])} |", flush=True)


if __name__ == "__main__":
    main()
