"""An export goes into a plain file or nowhere."""

import os

import pytest

from swiftype.model.errors import PersonalError
from swiftype.model.personal.transfer import export_file


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_neither_read_nor_replaced(mine, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(PersonalError, match="not a plain file"):
        export_file(mine.personal, pipe)
    assert pipe.is_fifo()
