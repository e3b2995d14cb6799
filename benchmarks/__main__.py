"""uv run python -m benchmarks"""

import argparse
import sys
from statistics import median

from benchmarks.browser import Browser
from benchmarks.cases import Case, make_cases, sign_up
from benchmarks.server import running_server

WARM_UP_ROUNDS = 10


def measure(browser: Browser, cases: list[Case], rounds: int) -> tuple[float, dict[Case, float]]:
    """Median seconds for the floor and each case. They take turns, so that a busy moment slows them all alike."""
    floor: list[float] = []
    times: dict[Case, list[float]] = {case: [] for case in cases}
    for turn in range(-WARM_UP_ROUNDS, rounds):
        for case in cases:
            floor_seconds, seconds = browser.get("/floor/").seconds, case.request(turn).seconds
            if turn >= 0:
                floor.append(floor_seconds)
                times[case].append(seconds)
    return median(floor), {case: median(seconds) for case, seconds in times.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures pages against a floor page; fails if one is over its limit.")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument(
        "--database-url", default="", help="a throwaway PostgreSQL database (default: a new SQLite file)"
    )
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    with running_server(options.database_url) as port:
        browser = Browser(port)
        sign_up(browser)
        floor, medians = measure(browser, make_cases(browser), options.rounds)

    print(f"{'PostgreSQL' if options.database_url else 'SQLite'}, medians of {options.rounds} rounds")
    print(f"{'Request':<40}{'ms':>7}{'x floor':>9}{'limit':>7}\n{'The floor':<40}{floor * 1000:>7.1f}")
    for case, seconds in medians.items():
        verdict = "" if seconds <= case.limit * floor else "  OVER"
        print(f"{case.name:<40}{seconds * 1000:>7.1f}{seconds / floor:>9.2f}{case.limit:>7}{verdict}")
    return int(any(seconds > case.limit * floor for case, seconds in medians.items()))


if __name__ == "__main__":
    sys.exit(main())
