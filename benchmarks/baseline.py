"""Runs a benchmark on this checkout and on a git revision in turn, and compares the figures."""

import json
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from shutil import copytree
from statistics import median
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.table import Table

from benchmarks.timing import Figure
from tests.corpus import CORPUS
from tests.support.processes import environment, run
from tests.support.revisions import ROOT, Revision

# Every revision's benchmarks end in `timing.report`, so this collects the figures of any of them.
COLLECTOR = """
import dataclasses, json, runpy, sys
from benchmarks import timing

output, module = open(sys.argv.pop(1), "w", buffering=1), sys.argv.pop(1)

def report(title, figures):
    for figure in figures:
        print(json.dumps([title, dataclasses.asdict(figure)]), file=output)
    return True

timing.report = report
runpy.run_module(module, run_name="__main__", alter_sys=True)
"""

Runs = dict[tuple[str, str, int], list[Figure]]
"""Each run's figure, by its table, its name, and which of that name it is."""


def compare(name: str, arguments: list[str], commit: str, rounds: int) -> bool:
    """Each side runs its own benchmark. A revision that has none of this name runs today's."""
    with TemporaryDirectory() as folder:
        old = Revision(commit, Path(folder, "revision")).folder
        Path(folder, "shared").symlink_to(CORPUS.parent)
        if not (old / "benchmarks" / f"{name}.py").exists():
            copytree(ROOT / "benchmarks", old / "benchmarks", dirs_exist_ok=True)
        runs: dict[Path, Runs] = {old: defaultdict(list), ROOT: defaultdict(list)}
        for number in range(rounds):
            for code in (old, ROOT)[:: -1 if number % 2 else 1]:
                print(f"Round {number + 1}: {'now' if code == ROOT else commit}", file=sys.stderr)
                _collect(code, name, arguments, Path(folder, "figures"), runs[code])
    return report_beside(commit, runs[old], runs[ROOT])


def _collect(code: Path, name: str, arguments: list[str], output: Path, runs: Runs) -> None:
    command = (sys.executable, "-c", COLLECTOR, str(output), f"benchmarks.{name}", *arguments)
    run(*command, env=environment(PYTHONPATH=code), cwd=code)
    seen: list[tuple[str, str]] = []
    for title, fields in map(json.loads, output.read_text().splitlines()):
        seen.append((title, fields["name"]))
        runs[*seen[-1], seen.count(seen[-1])].append(Figure(**fields))


def report_beside(commit: str, before: Runs, now: Runs) -> bool:
    met = True
    for title, keys in groupby(now, key=itemgetter(0)):
        table = Table("Figure", commit[:7], "Now", "Ratio", "Target", "", title=f"{title}, medians")
        for key in keys:
            old = median(f.value for f in before[key]) if key in before else None
            figure = replace(now[key][0], value=median(f.value for f in now[key]), baseline=old)
            met &= figure.met
            was = "" if old is None else replace(figure, value=old).amount
            ratio = "" if figure.ratio is None else f"{figure.ratio:.2f}"
            table.add_row(figure.name, was, figure.amount, ratio, figure.target, figure.verdict)
        Console().print(table)
    return met
