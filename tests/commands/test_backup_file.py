import gzip
import hashlib
import io

import pytest

from cipherday.store.backup import backup_file
from cipherday.store.backup.backup_file import BackupError, BackupFile, Origin, Record

ORIGIN = Origin("1.0.0", 1_800_000_000)
RECORDS = [
    Record("cd:player:{a}", 1_900_000_000, {b"meta": bytes(range(256)), b"\xff": b""}),
    Record("cd:secret:{daily}", None, {b"value": b"again " * 10_000}),
]


@pytest.fixture
def whole():
    file = io.BytesIO()
    backup_file.write(file, ORIGIN, RECORDS)
    return file.getvalue()


def test_it_is_compressed_and_reads_back_as_often_as_asked(whole):
    backup = BackupFile(io.BytesIO(whole))
    assert len(whole) < 1000
    assert backup.origin == ORIGIN
    assert list(backup.records()) == list(backup.records()) == RECORDS


def test_every_cut_and_every_changed_byte_is_refused(whole):
    cut = [whole[:at] for at in range(len(whole))]
    changed = [whole[:at] + bytes([byte ^ 1]) + whole[at + 1 :] for at, byte in enumerate(whole)]
    for damaged in (*cut, *changed, whole + b"\n", whole * 2):
        with pytest.raises(BackupError):
            BackupFile(io.BytesIO(damaged))


@pytest.mark.parametrize(
    "body", [b"not gzip", gzip.compress(b"", mtime=0), gzip.compress(b"\0\0\0\1?", mtime=0)]
)
def test_nonsense_under_a_right_checksum_is_refused(body):
    content = b"cipherday backup 1\n" + body
    with pytest.raises(BackupError, match="corrupt"):
        BackupFile(io.BytesIO(content + hashlib.sha256(content).digest()))


def test_version_1_stays_readable():
    frames = [
        b"\x82\xa7release\xa51.0.0\xaastarted_at\x05",
        b"\x93\xa6cd:a:b\x07\x81\xc4\x01f\xc4\x01v",
        b"",
    ]
    stream = b"".join(len(frame).to_bytes(4) + frame for frame in frames)
    content = b"cipherday backup 1\n" + gzip.compress(stream)
    backup = BackupFile(io.BytesIO(content + hashlib.sha256(content).digest()))
    assert backup.origin == Origin("1.0.0", 5)
    assert list(backup.records()) == [Record("cd:a:b", 7, {b"f": b"v"})]
