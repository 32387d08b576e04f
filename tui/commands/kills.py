"""Readline's kill and yank: deleted text that can be put back, and never reaches the clipboard."""

import re

from swiftype.editing.text import boundaries
from swiftype.editing.text.buffer import Position
from swiftype.tui.editor import Editor, Kill

_TO_SPACE_REVERSED = re.compile(r"\s*\S*")


def kill_to(boundary: boundaries.Boundary, editor: Editor) -> None:
    """Kills in a row are joined, so that one yank brings them all back."""
    document, last = editor.document, editor.kill
    start, end = document.selection
    if start == end:
        start, end = sorted((start, boundary(document.lines, start)))
    if start == end:
        return
    text = document.buffer.between(start, end).plain()
    if last.left_at == (document.revision, document.cursor) and not document.has_selection:
        text = last.text + text if start == document.cursor else text + last.text
    document.replace(start, end, "", "command")
    editor.kill = Kill(text, (document.revision, document.cursor))


def yank(editor: Editor) -> None:
    if editor.kill.text:
        editor.paste(editor.kill.text)
    else:
        editor.say("Nothing was killed yet, so there is nothing to put back.")


def line_end(lines: list[str], position: Position) -> Position:
    """From the end of a line, the start of the next, as in Emacs."""
    end = position._replace(column=len(lines[position.row]))
    return end if end != position else boundaries.grapheme_after(lines, position)


def line_start(lines: list[str], position: Position) -> Position:
    return position._replace(column=0)


def space_before(lines: list[str], position: Position) -> Position:
    run = _TO_SPACE_REVERSED.match(lines[position.row][: position.column][::-1])
    if run and run[0]:
        return position._replace(column=position.column - run.end())
    return boundaries.grapheme_before(lines, position)
