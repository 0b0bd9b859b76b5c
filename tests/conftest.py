import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from trente.cli.main import run

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def lines(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    def refused(self, *words):
        """Bad input: status 2, nothing on standard output, and one message with these words."""
        assert (self.status, self.out) == (2, "")
        assert len(self.err.splitlines()) == 1
        return all(word in self.err for word in words)


@pytest.fixture
def trente(capsys, monkeypatch, tmp_path):
    """Run a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLUMNS", raising=False)

    def command(*arguments, stdin=""):
        typed = tmp_path / ".stdin"
        typed.write_bytes(stdin if isinstance(stdin, bytes) else stdin.encode())
        with typed.open(encoding="utf-8") as stream:
            monkeypatch.setattr("sys.stdin", stream)
            status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return command
