import os
import subprocess
import sys
import threading
import time

import pytest

from trente.simulation.chunks import Cancelled, give_way, run_chunks


def test_results_come_in_order_whatever_order_they_finish_in():
    def work(number):
        time.sleep(0.01 * (number % 3 == 0))
        return number

    told = []
    assert list(run_chunks(work, 20, workers=4, progress=lambda *n: told.append(n))) == [*range(20)]
    assert told == [(done, 20) for done in range(1, 21)]


def test_an_error_in_a_chunk_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(run_chunks(lambda number: 1 / (number - 3), 10**12, workers=2))


def test_cancelling_ends_a_long_chunk():
    cancel, ended = threading.Event(), threading.Event()

    def endless(_):
        cancel.set()
        try:
            while True:
                give_way()
                time.sleep(0.001)
        finally:
            ended.set()

    with pytest.raises(Cancelled):
        list(run_chunks(endless, 1, cancel=cancel))
    assert ended.wait(5)


def test_a_cached_kernel_is_not_kept_when_another_of_our_files_changes(tmp_path):
    (tmp_path / "outer.py").write_text(
        "import sys\nfrom trente.simulation import compiling\n"
        "compiling.fingerprint = lambda: sys.argv[1]\nANSWER = int(sys.argv[2])\n"
        "@compiling.kernel\ndef answer(): return ANSWER\nprint(answer())"
    )
    command = [sys.executable, tmp_path / "outer.py"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    runs = (("old", "1"), ("old", "2"), ("new", "2"))
    assert [int(subprocess.check_output([*command, *r], env=environment)) for r in runs] == [
        1,
        1,
        2,
    ]
