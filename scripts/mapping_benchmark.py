#!/usr/bin/env python3
"""Measures what `--book FILE` costs in time and memory, for two builds of `solver` in turn. It needs Linux.

scripts/mapping_benchmark.py target/release/solver OTHER/solver
"""

import argparse
import re
import statistics
import struct
import subprocess
import tempfile
import time
import zlib
from contextlib import ExitStack
from pathlib import Path

BOOK = Path(__file__).resolve().parent.parent / "tables" / "connect4-7x6.book"
# docs/internals/book.md has the format.
BLOCK = 1 << 14
SORTED = 1
PROCESSES = 8
ROWS = 1_000_000


def write_padded_book(path: Path, padding: int) -> None:
    """Writes the shipped book with one more ply, a section of `padding` zeros that no question here reads."""
    shipped = BOOK.read_bytes()
    (header_length,) = struct.unpack_from("<I", shipped, 12)
    header = shipped[16 : 16 + header_length]
    (depth, count), sections = struct.unpack_from("<BQ", header, 11), header[20:]
    data = shipped[-sum(length for _, length in struct.iter_unpack("<BQ", sections)) :] + bytes(padding)

    header = header[:11] + struct.pack("<BQ", depth + 1, count + 1) + sections + struct.pack("<BQ", SORTED, padding)
    front = shipped[:12] + struct.pack("<I", len(header)) + header
    checksums = [zlib.crc32(front), *(zlib.crc32(data[at : at + BLOCK]) for at in range(0, len(data), BLOCK))]
    with path.open("wb") as file:
        file.writelines([front, struct.pack(f"<{len(checksums)}I", *checksums), data])


def median_times(commands: dict[str, list[str]], runs: int) -> None:
    """Runs the commands in turn, and prints each one's median time and its ratio to the first's."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
            times[name].append(time.perf_counter() - start)
    medians = [statistics.median(each) for each in times.values()]
    for name, median in zip(commands, medians, strict=True):
        print(f"  {name:32}{median * 1000:9.2f} ms {median / medians[0]:6.2f}")


def memory_of_many(command: list[str], rows: list[str]) -> float:
    """The MiB that several batches hold between them after answering `rows`. A shared page counts once."""
    with ExitStack() as stack:
        kibibytes = 0
        batches = [
            stack.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
            for _ in range(PROCESSES)
        ]
        for batch in batches:
            assert batch.stdin and batch.stdout
            for row in rows:
                print(row, file=batch.stdin, flush=True)
                batch.stdout.readline()
        for batch in batches:
            report = Path(f"/proc/{batch.pid}/smaps_rollup").read_text()
            kibibytes += int(re.findall(r"^Pss: +(\d+)", report, re.MULTILINE)[0])
    return kibibytes / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("this", help="the solver to measure")
    parser.add_argument("other", help="the solver to compare it with")
    builds: dict[str, str] = vars(parser.parse_args())

    with tempfile.TemporaryDirectory() as folder:
        large, rows = Path(folder, "large.book"), Path(folder, "rows.txt")
        write_padded_book(large, 10**9)
        sample = [builds["this"], "sample", "--count", str(ROWS), "--plies", "8..11", "--seed", "1"]
        rows.write_bytes(subprocess.run(sample, capture_output=True, check=True).stdout)
        books = {"built in": [], "11 MB file": ["--book", str(BOOK)], "1 GB file": ["--book", str(large)]}

        print("best 44")
        median_times(
            {
                f"{build}, {book}": [solver, "best", "44", *flags]
                for build, solver in builds.items()
                for book, flags in books.items()
            },
            runs=300,
        )
        for flags in ([], ["--all"]):
            print(f"batch of {ROWS:,} rows with the 11 MB file", *flags)
            batch = ["batch", str(rows), "--book", str(BOOK), *flags]
            median_times({build: [builds[build], *batch] for build in ("other", "this")}, runs=11)

        print(f"{PROCESSES} batches that have read all over the book")
        some_rows = rows.read_text().splitlines()[::200]
        for build, solver in builds.items():
            for book in ("built in", "11 MB file"):
                memory = memory_of_many([solver, "batch", "--all", *books[book]], some_rows)
                print(f"  {f'{build}, {book}':32}{memory:9.1f} MiB")


if __name__ == "__main__":
    main()
