"""Writing a user's file whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trente.game.errors import BadInput
from trente.game.text import FilePath, file_error


def check_writable(path: FilePath) -> None:
    """Refuse an output that cannot be written, before a long run is spent on it."""
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.path.isfile(target):
        problem = "it is not an ordinary file"
    elif not os.path.isdir(target.parent):
        problem = "there is no such folder"
    elif not all(
        os.access(each, os.W_OK) for each in (target.parent, target) if os.path.exists(each)
    ):
        problem = "permission denied"
    else:
        return
    raise BadInput(f"cannot write {os.fspath(path)}: {problem}")


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """A draft to write to. A file already at `path` stays as it is until the draft is done."""
    check_writable(path)
    target = Path(os.path.realpath(path))
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".trente-") as folder:
            draft = Path(folder, "draft")
            yield draft
            draft.replace(target)
    except OSError as error:
        raise file_error(path, "write", error) from None
