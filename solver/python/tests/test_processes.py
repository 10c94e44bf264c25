"""Signals, threads, processes and a cluster."""

import multiprocessing
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pandas as pd
import pytest
from fourfold import ILLEGAL, Position, Solver

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.mark.parametrize(
    "call",
    [
        "solver.score('')",
        "solver.score_many(['', '1', '2'])",
        "Solver('9x7', threads=1).column_scores_many([''])",
        "solver.move('', move_time=1e4)",
        "sample(10, [60], solver=solver, engine='montecarlo', move_time=1e4)",
        "arena(lambda position: 0, 'perfect', solver=solver, move_time=1e4)",
        "crab.analyze(time_limit=1e4, builtin_table=False)",
    ],
)
def test_a_call_that_would_never_end_stops_at_ctrl_c(call):
    # The timer's thread can only print and send the signal if the call has let go of the lock.
    program = f"""
import os, signal, threading, numpy
from fourfold import *
signal.signal(signal.SIGINT, signal.default_int_handler)
solver = Solver('9x7')
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    print(solver.score('112233'))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60).stdout == "29\n"


def test_the_command_stops_at_ctrl_c():
    with subprocess.Popen(
        [sys.executable, "-m", "fourfold", "batch"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        print("4453", file=running.stdin, flush=True)
        assert running.stdout.readline() == "4453 -2\n"
        running.send_signal(signal.SIGINT)
        assert running.wait(60) == -signal.SIGINT


def test_threads_share_a_solver(solver, data):
    found = []
    threads = [threading.Thread(target=lambda: found.append(solver.score_many(data["boards"]))) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [scores.tolist() for scores in found] == [data["value"].tolist()] * 3


INHERITED = Solver(threads=2)


def inherited_scores(moves):
    return INHERITED.score_many(moves).tolist()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_solvers_and_positions_go_to_other_processes(method, data):
    moves, values = data["moves"].tolist(), data["value"].tolist()
    assert inherited_scores(moves) == values
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(Solver(threads=1).score, map(Position, moves)) == values
        assert pool.map(inherited_scores, [moves[:100], moves[100:]]) == [values[:100], values[100:]]
        assert pool.apply(Solver("5x4").score, [Position("11", "5x4")]) == Solver("5x4").score("11")


def test_the_example_labels_partitions_on_a_local_cluster(tmp_path, data):
    games = pd.DataFrame({"moves": [*data["moves"], "48"], "wanted": [*data["value"], ILLEGAL]})
    games.assign(part=games.index % 3).to_parquet(tmp_path / "in", partition_cols=["part"])
    subprocess.run([sys.executable, EXAMPLES / "label_parquet.py", tmp_path / "in", tmp_path / "out"], check=True)
    labelled = pd.read_parquet(tmp_path / "out")
    assert len(labelled) == len(games) and (labelled["score"] == labelled["wanted"]).all()
