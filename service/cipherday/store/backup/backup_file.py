"""The backup file, which holds plain fields and so suits any kind of server.

cipherday backup 1\\n
a gzip stream of frames, each a 4-byte length and MessagePack: the Origin, then the Records
the SHA-256 of all the above
"""

import gzip
import hashlib
import io
import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO, TypeVar

from msgspec import DecodeError, Struct, msgpack

VERSION = 1

_FIRST_LINE = re.compile(rb"cipherday backup (\d{1,9})\n")
_LENGTH = struct.Struct(">I")
# A frame of no length ends the stream, so the reader never takes the checksum for more of it.
_END = _LENGTH.pack(0)
_CHECKSUM_BYTES = 32
_CHUNK_BYTES = 1 << 20


class BackupError(Exception):
    """A backup or restore was refused. The message names the cause and the remedy."""


class Origin(Struct, frozen=True):
    release: str
    started_at: float


class Record(Struct, frozen=True, array_like=True):
    """One document."""

    key: str
    # In seconds since 1970. None is never.
    expires_at: float | None
    fields: dict[bytes, bytes]


_Frame = TypeVar("_Frame", Origin, Record)


def write(file: BinaryIO, origin: Origin, records: Iterable[Record]) -> None:
    checksum = hashlib.sha256()

    def put(data: bytes) -> None:
        checksum.update(data)
        file.write(data)

    compressor = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    put(b"cipherday backup %d\n" % VERSION)
    put(compressor.compress(_frame(origin)))
    for record in records:
        put(compressor.compress(_frame(record)))
    put(compressor.compress(_END) + compressor.flush())
    file.write(checksum.digest())
    file.flush()


class BackupFile:
    """A seekable file whose version and checksum have been checked."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._start = self._check_version()
        self.checksum = self._check_sum()
        self.origin = _decode(next(self._frames(), b""), Origin)

    def records(self) -> Iterator[Record]:
        frames = self._frames()
        next(frames)
        return (_decode(frame, Record) for frame in frames)

    def _check_version(self) -> int:
        self._file.seek(0)
        line = _FIRST_LINE.fullmatch(self._file.readline(100))
        if line is None:
            raise BackupError("This is not a backup. Give a file that `cipherday backup` wrote.")
        if int(line[1]) > VERSION:
            raise BackupError(
                f"This backup is in version {int(line[1])} of the file format, and this release "
                f"reads up to {VERSION}. Restore it with the newer release that wrote it."
            )
        return line.end()

    def _check_sum(self) -> str:
        checksum = hashlib.sha256()
        left = self._file.seek(0, io.SEEK_END) - _CHECKSUM_BYTES
        self._file.seek(0)
        while left > 0 and (chunk := self._file.read(min(left, _CHUNK_BYTES))):
            checksum.update(chunk)
            left -= len(chunk)
        if self._file.read() != checksum.digest():
            raise damaged()
        return checksum.hexdigest()

    def _frames(self) -> Iterator[bytes]:
        self._file.seek(self._start)
        try:
            with gzip.GzipFile(fileobj=self._file, mode="rb") as stream:
                while length := _LENGTH.unpack(stream.read(_LENGTH.size))[0]:
                    yield stream.read(length)
        except (gzip.BadGzipFile, EOFError, zlib.error, struct.error) as error:
            raise damaged() from error


def damaged() -> BackupError:
    return BackupError(
        "This backup is truncated or corrupt. Copy it again in binary mode, or use another."
    )


def _frame(value: Origin | Record) -> bytes:
    encoded = msgpack.encode(value)
    return _LENGTH.pack(len(encoded)) + encoded


def _decode(frame: bytes, kind: type[_Frame]) -> _Frame:
    try:
        return msgpack.decode(frame, type=kind)
    except DecodeError as error:
        raise damaged() from error
