import errno
import os

import pytest

from effortdesk import EffortDeskError
from effortdesk.files import write_file


def test_a_missing_folder_is_named_with_the_remedy(tmp_path):
    with pytest.raises(EffortDeskError, match=r"report\.pdf could not be saved: its folder does not exist"):
        write_file(tmp_path / "absent" / "report.pdf", b"new")


@pytest.mark.parametrize(("code", "words"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "read-only")])
def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch, code, words):
    def fail(_):
        raise OSError(code, os.strerror(code))

    path = tmp_path / "report.pdf"
    write_file(path, b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(EffortDeskError, match=words):
        write_file(path, b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("report.pdf", b"old")]
