"""`python -m tools.monkey`: works the editor at random, and fails on any exception or unloadable scene."""

import argparse
import faulthandler
import multiprocessing
import sys
import time

from PySide6.QtCore import QEventLoop, QTimer, qInstallMessageHandler

from ofrenda_editor.extensions import load_editor_plugins
from ofrenda_editor.shell.launch import tune_interpreter
from tools.monkey.faults import FaultLog
from tools.monkey.monkey import Monkey
from tools.monkey.runs import random_steps, tour
from tools.monkey.sandbox import sandbox


def run(options, box, faults):
    monkey, started = Monkey(options.seed, box, faults), time.monotonic()
    try:
        monkey.step(monkey.start_over)
        if options.tour:
            tour(monkey)
            if unfired := [name for name in monkey.commands if not monkey.fired[name]]:
                faults.add("Commands that were never fired", f"Add a Situation that offers: {', '.join(unfired)}")
        random_steps(monkey, options.steps)
    finally:
        monkey.quit()
        for worker in multiprocessing.active_children():
            worker.kill()
            worker.join()
    seconds = time.monotonic() - started
    print(f"{monkey.steps} steps in {seconds:.0f} s; {len(monkey.fired)} of {len(monkey.commands)} commands fired")


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.monkey", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=1000, help="how many random steps follow the tour")
    parser.add_argument("--no-tour", dest="tour", action="store_false", help="skip the tour of every command")
    options = parser.parse_args()
    faulthandler.enable()
    tune_interpreter()
    faults = FaultLog()
    with sandbox(options.seed) as box:
        faults.install()
        loop = QEventLoop()  # as in the editor itself: when Qt deletes objects depends on it

        def run_and_quit():
            try:
                run(options, box, faults)
            finally:
                loop.quit()

        QTimer.singleShot(0, run_and_quit)
        loop.exec()
        qInstallMessageHandler(None)
    for fault, count in faults.counts.items():
        print(f"{count} × {fault}")
    return 1 if faults.counts else 0


if __name__ == "__main__":
    load_editor_plugins()
    sys.exit(main())
