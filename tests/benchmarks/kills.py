"""Kills the browser in 50 runs. Exits 1 on a hang, a process left, a half-written file or a wrong verdict."""

import random
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from browser_kills import faults_of_a_kill
from local_site import LocalSite


def main(wanted):
    kills = faulty = seed = 0
    with LocalSite() as site:
        while kills < wanted:
            seed += 1
            with tempfile.TemporaryDirectory() as folder:
                was_killed, faults = faults_of_a_kill(Path(folder), site, random.Random(seed))
            kills, faulty = kills + was_killed, faulty + bool(faults)
            for fault in faults:
                print(f"seed {seed}: {fault}", flush=True)
    print(f"{kills} kills of the browser, {faulty} with a fault")
    return int(faulty > 0)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 50))
