"""Changing the text by other means than typing."""

from swiftype.editing.files.text_file import without_stray_bytes
from swiftype.editing.text import hard_wrap
from swiftype.editing.text.boundaries import Boundary
from swiftype.editing.text.buffer import Position
from swiftype.tui.editor import Editor
from swiftype.tui.prompts import Notice


def type_key(character: str, editor: Editor) -> None:
    editor.aids.type(character)


def new_line(editor: Editor) -> None:
    editor.aids.new_line()


def delete_to(boundary: Boundary, editor: Editor) -> None:
    document = editor.document
    start, end = document.selection
    if start == end:
        start, end = sorted((start, boundary(document.lines, start)))
    document.replace(start, end, "", "deleted")


def undo(editor: Editor) -> None:
    """A digit that picked a word is typed after all."""
    document, digits = editor.document, editor.digits_pressed
    # A pick that changed nothing left no step to undo.
    if (document.revision, document.cursor) not in digits and not document.undo():
        editor.say("Nothing to undo.")
    elif digit := digits.pop((document.revision, document.cursor), ""):
        editor.typing.leave(document.cursor)  # No space is owed any more.
        editor.aids.type(digit)


def redo(editor: Editor) -> None:
    if not editor.document.redo():
        editor.say("Nothing to redo.")


def copy(editor: Editor) -> None:
    """Copy the selection, or else the whole text."""
    document = editor.document
    if document.has_selection:
        editor.is_marking = False
        _to_clipboard(editor, document.selected.plain(), "Copied the selection")
        return
    # Ctrl+C is also what people press to leave, so it is no sign that the text is kept.
    way_out = f" {editor.keymap.label('quit')} quits."
    if editor.draft.is_private:
        editor.say(f"This text is private, so only a selection is copied.{way_out}")
        return
    editor.typing.drop_trailing_space()
    if text := document.buffer.whole().plain():
        _to_clipboard(editor, text, "Copied the whole text", way_out)
    else:
        editor.say(f"Nothing to copy.{way_out}")


def cut(editor: Editor) -> None:
    """Cut the selection, or else the cursor's line."""
    document = editor.document
    start, end = document.selection
    is_selected = start != end
    if not is_selected:
        start, end = Position(start.row, 0), min(Position(start.row + 1, 0), document.buffer.end)
    if start == end:
        return
    text = document.buffer.between(start, end).plain()
    if is_selected or not editor.draft.is_private:
        _to_clipboard(editor, text, "Cut the selection" if is_selected else "Cut the line")
    else:
        editor.clipboard = text
        editor.say(f"Cut the line. It is private, so only {editor.keymap.label('paste')} has it.")
    document.replace(start, end, "", "command")


def paste(editor: Editor) -> None:
    if editor.clipboard:
        editor.paste(editor.clipboard)
    else:
        editor.say("Nothing was copied here. Your terminal's paste key brings in other text.")


def reflow(editor: Editor) -> None:
    """Fill the paragraph at the cursor, or those in the selection."""
    document, typing = editor.document, editor.typing
    start, end = document.selection
    last = end.row - (end.column == 0 and end.row > start.row)
    found = hard_wrap.paragraphs(document.lines, typing.kind, start.row, last, typing.comments)
    if not found:
        editor.say("No prose here. Subjects, headers, comments, quotes and code are left alone.")
        return
    # Reflowing moves only white space, so the cursor's place among the rest is the same after.
    origin = Position(found[0].start, 0)
    count = _count_non_space(document.buffer.between(origin, max(origin, document.cursor)).plain())
    after_space = document.line[: document.cursor.column].endswith(" ")
    revision, cursor = document.revision, document.cursor
    for rows in reversed(found):
        paragraph = document.lines[rows.start : rows.stop]
        filled = hard_wrap.fill(paragraph, typing.wrap_column, typing.comments)
        span = Position(rows.start, 0), Position(rows[-1], len(document.lines[rows[-1]]))
        filled[-1] += " " * (after_space and span[1] == cursor)
        document.replace(*span, "\n".join(filled), "command", amend=document.revision != revision)
    document.move(_after_non_space(document.lines, origin.row, count, after_space))


def _to_clipboard(editor: Editor, text: str, what_was_done: str, advice: str = "") -> None:
    def tell(is_sure: bool) -> None:
        if is_sure and editor.notice is waiting:
            editor.say(f"{what_was_done}.{advice}")
        elif not is_sure and not (editor.notice and editor.notice.is_error):
            editor.say(f"{what_was_done}, but the system clipboard may not have it.{advice}")

    editor.clipboard = text
    editor.notice = waiting = Notice("Copying…")
    editor.host.copy(without_stray_bytes(text), tell)


def _count_non_space(text: str) -> int:
    return len("".join(text.split()))


def _after_non_space(lines: list[str], row: int, count: int, after_space: bool) -> Position:
    while count > (in_line := _count_non_space(lines[row])):
        count, row = count - in_line, row + 1
    ends = [0, *(column + 1 for column, each in enumerate(lines[row]) if not each.isspace())]
    return Position(row, min(ends[count] + after_space, len(lines[row])))
