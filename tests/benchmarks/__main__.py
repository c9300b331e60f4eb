"""Measures the real server on loopback, beside two baselines, and prints Markdown tables."""

import argparse
import resource
from collections import defaultdict
from statistics import median

from tests.benchmarks import in_the_browser, library, neighbours, scenarios

SCENARIOS = {
    scenario.__name__: scenario
    for scenario in (
        scenarios.one_table,
        scenarios.fifty_tables,
        scenarios.many_tables,
        scenarios.peak,
        scenarios.spectators,
        scenarios.two_workers,
        scenarios.reconnect,
        scenarios.long_log,
        library.library,
        neighbours.neighbours,
        in_the_browser.browser,
    )
}


def cell(values):
    spread = f" ({min(values):,.1f} to {max(values):,.1f})" if len(values) > 1 else ""
    return f"{median(values):,.1f}{spread}"


parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=SCENARIOS, default=list(SCENARIOS))
parser.add_argument("--seconds", type=float, default=30)
parser.add_argument("--runs", type=int, default=3)
parser.add_argument("--alone", action="store_true", help="without the first release")
options = parser.parse_args()
if options.alone:
    scenarios.RELEASES.pop()
_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))

for name in options.only:
    figures = defaultdict(lambda: defaultdict(list))
    for _ in range(options.runs):
        for figure, stack, value in SCENARIOS[name](options.seconds):
            figures[figure][stack].append(value)
    stacks = list(next(iter(figures.values())))
    print(f"\n| {name} | {' | '.join(stacks)} |\n|---{'|---' * len(stacks)}|")
    for figure, by_stack in figures.items():
        print(f"| {figure} | {' | '.join(cell(by_stack[stack]) for stack in stacks)} |", flush=True)
