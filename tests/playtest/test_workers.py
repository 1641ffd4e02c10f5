import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from ofrenda_editor.analysis.playtest.cache import ResultCache
from ofrenda_editor.analysis.playtest.executors import PoolExecutor
from ofrenda_editor.analysis.playtest.job import Batch
from ofrenda_editor.analysis.playtest.runner import Playtest, PlaytestRunner
from tests.playtest.support import collect_goal_board, finish, job_of, run_playtest, underlay_goal_board
from tests.systems import needs_fork

ENDLESS = range(10**6)


@pytest.fixture(scope="module")
def workers():
    with closing(PoolExecutor(1, in_background=True)) as executor:
        yield executor


def test_a_dead_worker_is_replaced_and_no_run_is_lost(workers):
    runner, test = PlaytestRunner(workers), Playtest(job_of(collect_goal_board(), runs=150))
    runner.waiting.append(test)
    while not test.results.runs:
        runner.advance(1)
    (victim,) = workers.pool.pids
    psutil.Process(victim).kill()
    while not test.is_done:
        runner.advance(1)
    assert workers.pool.pids != [victim]
    assert test.results == run_playtest(test.job).results


def test_cancelled_work_gives_way(workers):
    runner, stale = PlaytestRunner(workers), Playtest(job_of(collect_goal_board(), runs=10**6))
    runner.waiting.append(stale)
    while stale.results.runs < 10:
        runner.advance(1)
    runner.cancel(stale)
    reached = stale.results.runs
    assert finish(runner, Playtest(job_of(underlay_goal_board()))).results.runs == 40
    assert stale.results.runs == reached
    assert not runner.is_busy


def test_a_worker_that_is_stuck_on_stale_work_is_ended(workers):
    stuck, before = Batch(job_of(collect_goal_board()), ENDLESS), workers.pool.pids
    workers.submit(stuck)
    while not workers._futures[stuck].running():
        workers.collect(0.05)
    workers.abandon([stuck])
    while not (done := workers.collect(0.2)):
        pass
    assert done[0][0] is stuck
    assert not psutil.pid_exists(before[0])


def test_a_level_that_kills_every_worker_fails_in_the_end():
    with closing(PoolExecutor(1)) as executor:
        executor.submit(Batch(job_of(collect_goal_board()), ENDLESS))
        killed, done = set(), []
        while not done:
            (pid,) = executor.pool.pids
            if pid not in killed and len(killed) < 3:
                assert not executor.collect(0)
                psutil.Process(pid).kill()
                killed.add(pid)
            done = executor.collect(0.05)
    assert len(killed) == 3
    assert "keep dying" in done[0][1].failure


@pytest.mark.parametrize("start_method", ["spawn", pytest.param("fork", marks=needs_fork)])
def test_no_worker_outlives_a_parent_that_is_killed(start_method):
    script = f"""
from ofrenda_editor.analysis.playtest.executors import PoolExecutor
from ofrenda_editor.analysis.playtest.job import Batch
from tests.playtest.support import collect_goal_board, job_of
from ofrenda_editor.extensions import load_editor_plugins
load_editor_plugins()
executor = PoolExecutor(2, {start_method!r})
for numbers in (range(1), range(1), range(10**6), range(10**6)):
    executor.submit(Batch(job_of(collect_goal_board()), numbers))
while not executor.collect(1):
    pass
print(*executor.pool.pids, flush=True)
input()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        children = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        parent.kill()
    assert len(children) == 2

    def lives(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while any(map(lives, children)) and time.monotonic() < deadline:
        time.sleep(0.05)
    survivors = list(filter(lives, children))
    for child in survivors:
        child.kill()
    assert not survivors


def test_the_cache_goes_by_content_and_shrugs_off_damage(home):
    cache, job = ResultCache(), job_of(underlay_goal_board(), runs=8)
    cache.put(job, results := run_playtest(job).results)
    assert cache.folder.is_relative_to(home)
    assert cache.get(job_of(underlay_goal_board(), runs=8)) == results
    others = [
        job_of(underlay_goal_board(colors=4), runs=8),
        job_of(underlay_goal_board(), "casual", 8),
        replace(job, seed=1),
    ]
    others.append(job_of(underlay_goal_board(), runs=8, specials="[bomb]\npower = 'row'\n"))
    assert [cache.get(other) for other in others] == [None] * 4
    for damage in ("", "[]", '{"runs": 8}', '{"runs": "x"}'):
        next(cache.folder.iterdir()).write_text(damage)
        assert cache.get(job) is None
