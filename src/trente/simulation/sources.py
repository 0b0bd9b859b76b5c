"""A fingerprint of the code that the kernels are made from."""

import functools
import hashlib
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


@functools.cache
def fingerprint() -> str:
    folders = (_PACKAGE / "systems", _PACKAGE / "simulation")
    digest = hashlib.sha256()
    for path in sorted(path for folder in folders for path in folder.glob("*.py")):
        digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:12]
