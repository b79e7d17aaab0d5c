"""Run a benchmark beside an earlier revision. Other arguments go to the benchmark."""

import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.baseline import compare

scripts = Path(__file__).parent.glob("[a-z]*.py")
names = sorted(path.stem for path in scripts if '"__main__":' in path.read_text())
parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("name", choices=names)
parser.add_argument("--baseline", default="f222af9", help="a git revision (default: version 1)")
parser.add_argument("--rounds", type=int, default=3, help="runs of each side (default: 3)")
options, arguments = parser.parse_known_args()
if options.name == "load":
    # It drives both revisions itself, since an earlier one's own clients send other traffic.
    sides = ["--baseline", options.baseline, "--rounds", str(options.rounds)]
    sys.exit(subprocess.call([sys.executable, "-m", "benchmarks.load", *sides, *arguments]))
sys.exit(not compare(options.name, arguments, options.baseline, options.rounds))
