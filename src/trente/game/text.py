"""Users' words and text files, however they were typed or saved."""

import codecs
import os
import unicodedata
from typing import BinaryIO

from trente.game.errors import BadInput, quoted

FilePath = str | os.PathLike[str]
MEGABYTE = 2**20


def folded(text: str) -> str:
    """Lower case, without accents or spare spaces: how words are compared."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def label(text: object, what: str, longest: int) -> str:
    """A name fit to print: one line, with no control characters."""
    name = " ".join(text.split()) if isinstance(text, str) else ""
    if not 0 < len(name) <= longest or not name.replace("\u200d", "").isprintable():
        raise BadInput(f"{what} must be 1 to {longest} printable characters, not {quoted(text)}")
    return name


def file_error(path: FilePath, doing: str, error: OSError) -> BadInput:
    return BadInput(f"cannot {doing} {os.fspath(path)}: {(error.strerror or str(error)).lower()}")


def read_limited(file: BinaryIO, name: FilePath, megabytes: int) -> bytes:
    """All of a file or a pipe, refused as soon as it is seen to pass the limit."""
    limit = megabytes * MEGABYTE
    data = bytearray()
    size = os.path.getsize(name) if os.path.isfile(name) else 0
    while size <= limit and (block := file.read(MEGABYTE)):
        data += block
        size = len(data)
    if size > limit:
        raise BadInput(f"{os.fspath(name)} is larger than the limit of {megabytes:,} MB")
    return bytes(data)


def read_bytes(path: FilePath, megabytes: int) -> bytes:
    try:
        with open(path, "rb") as file:
            return read_limited(file, path, megabytes)
    except OSError as error:
        raise file_error(path, "read", error) from None


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 with its mark, or Windows-1252; every line end becomes LF."""
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if marked else ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput("this is not a text file in UTF-8, UTF-16 or Windows-1252")


def read_text(path: FilePath, megabytes: int = 1) -> str:
    data = read_bytes(path, megabytes)
    try:
        return decode(data)
    except BadInput as error:
        raise BadInput(f"{os.fspath(path)}: {error}") from None
