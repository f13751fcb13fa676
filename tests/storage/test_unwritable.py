"""An archive reads where it cannot write, and writes once it can."""

import shutil
from contextlib import closing

import pytest

from kinapa.engine.refusal import Refusal
from kinapa.storage.archive import Archive
from kinapa.storage.folder import StorageFault
from kinapa.storage.unwritable import connect_without_side_files
from tests.support.entries import entry, games


@pytest.mark.parametrize(("cut", "kept"), [(0, 3), (1, 2)])
def test_the_log_is_read_up_to_its_last_whole_commit(tmp_path, cut, kept):
    with closing(Archive(tmp_path)) as archive:
        for game in games([1, 2, 3]):
            archive.add(game)
        shutil.copy(tmp_path / "games.db", tmp_path / "copy.db")
        log = (tmp_path / "games.db-wal").read_bytes()
    (tmp_path / "copy.db-wal").write_bytes(log[: len(log) - cut])
    with closing(connect_without_side_files(tmp_path / "copy.db")) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (kept,)
    assert (tmp_path / "copy.db-wal").read_bytes() == log[: len(log) - cut]
    assert not (tmp_path / "copy.db-shm").exists()


@pytest.mark.parametrize("log", [None, b"", b"half a header"])
def test_a_reader_leaves_alone_the_log_of_a_later_writer(tmp_path, log):
    with closing(Archive(tmp_path)) as archive:
        archive.add(entry(1))
    if log is not None:
        (tmp_path / "games.db-wal").write_bytes(log)
    reader = connect_without_side_files(tmp_path / "games.db")
    assert reader.execute("SELECT count(*) FROM games").fetchone() == (1,)
    with closing(Archive(tmp_path)) as writer:
        writer.add(entry(2))
        reader.close()
        assert (tmp_path / "games.db-wal").stat().st_size > 0


def test_a_missing_folder_is_empty_until_somebody_writes(tmp_path):
    folder = tmp_path / "none"
    with closing(Archive(folder)) as reader, closing(Archive(folder)) as writer:
        assert (reader.latest(), reader.marks.of(""), folder.exists()) == ([], {}, False)
        assert [writer.add(entry(1))] == reader.latest()


def test_a_write_is_refused_until_there_is_room(tmp_path, monkeypatch):
    def full(path, wait):
        raise StorageFault("disk_full", path=str(path))

    with closing(Archive(tmp_path)) as archive:
        archive.add(entry(1))
    with monkeypatch.context() as patch:
        patch.setattr("kinapa.storage.database.locked", full)
        archive = Archive(tmp_path)
        with pytest.raises(Refusal, match="disk_full"):
            archive.add(entry(2))
        assert archive.count() == 1
    with closing(archive):
        archive.add(entry(2))
        assert archive.count() == 2
