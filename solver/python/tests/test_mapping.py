"""Books and Crab tables with `mmap=True`."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from fourfold import Solver, crab

TABLES = Path(__file__).parents[3] / "tables"


@pytest.fixture
def book(tmp_path):
    return Path(shutil.copy(TABLES / "connect4-7x6.book", tmp_path))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_book_is_mapped_only_on_request_and_again_after_pickling(book):
    def mappings():
        return Path("/proc/self/maps").read_text().count(str(book))

    solvers = [Solver(books=book, builtin_book=False)]
    assert mappings() == 0
    solvers.append(Solver(books=book, builtin_book=False, mmap=True))
    solvers.append(pickle.loads(pickle.dumps(solvers[-1])))
    assert mappings() == 2
    assert [solver.score("4453") for solver in solvers] == [-2] * 3


def test_a_book_that_is_cut_short_is_set_aside_with_a_warning(book, data):
    solver = Solver(books=book, threads=2, mmap=True)
    assert solver.score_many(data["boards"]).tolist() == data["value"].tolist()
    book.write_bytes(b"")
    with pytest.warns(RuntimeWarning, match="connect4-7x6.book was overwritten") as warnings:
        assert solver.score_many(data["boards"]).tolist() == data["value"].tolist()
    assert len(warnings) == 1


@pytest.mark.parametrize("when", ["before", "after"])
def test_it_lives_with_faulthandler(book, when):
    program = f"""
import faulthandler, fourfold
if {when == "before"}: faulthandler.enable()
solver = fourfold.Solver(books={str(book)!r}, mmap=True)
faulthandler.enable()
solver.score("4453")
open({str(book)!r}, "w").close()
print(solver.score("4453"))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "-2\n"


def test_a_crab_table_can_be_mapped():
    table = TABLES / "crab/opening.table"
    assert crab.analyze(table=table, builtin_table=False, mmap=True, time_limit=60).endless
