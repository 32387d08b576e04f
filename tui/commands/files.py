"""Saving, opening, recovering and leaving. Nothing here gives up text without asking."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from swiftype.tui.editor import Editor
from swiftype.tui.files.draft import Draft
from swiftype.tui.files.recovery import remove_copy
from swiftype.tui.files.text_file import FileError, TextFile, from_bytes
from swiftype.tui.prompts import Action, Answer, Field, Question, nothing
from swiftype.tui.text.buffer import Fragment, Position

_CANCEL = Answer("escape", "Cancel")


def save(editor: Editor, then: Action = nothing) -> None:
    draft = editor.draft
    if draft.is_piped:
        editor.say(f"The text goes down the pipe when you quit with {editor.keymap.label('quit')}.")
    elif draft.file.path is None:
        save_as(editor, then)
    else:
        _save_to(editor, draft.file, then)


def save_as(editor: Editor, then: Action = nothing) -> None:
    def named(path: Path) -> None:
        file = editor.draft.file
        is_same = file.path and os.path.realpath(file.path) == os.path.realpath(path)
        _save_to(editor, file if is_same else TextFile(path), then)

    editor.prompt = path_field("Save as", named)


def open_file(editor: Editor) -> None:
    def load(path: Path) -> None:
        editor.open(Draft(TextFile.open(path), private=editor.draft.asked_private))
        offer_recovery(editor)

    def named(path: Path) -> None:
        TextFile.open(path)  # A file that cannot be opened is refused before any question.
        _once_saved(editor, partial(load, path))

    if editor.draft.is_piped:
        editor.say("No other file can be opened while editing in a pipe.")
    else:
        editor.prompt = path_field("Open", named)


def quit_editor(editor: Editor) -> None:
    if editor.draft.is_piped:
        editor.typist.drop_trailing_space()
        _leave(editor, 0)
    else:
        _once_saved(editor, partial(_leave, editor, 0))


def abort(editor: Editor) -> None:
    """Leave with exit status 1, which tells git or a mail program to give up."""
    leave = partial(_leave, editor, 1)
    if editor.draft.is_modified:
        answers = [Answer("y", "Abort", leave), Answer("n", "Keep writing")]
        editor.prompt = Question("Abort, and lose the unsaved changes?", answers)
    else:
        leave()


def offer_recovery(editor: Editor) -> None:
    draft, document = editor.draft, editor.document
    copy = draft.recovery and draft.recovery.left_behind()
    if not copy:
        return
    try:
        text, written = from_bytes(copy.read_bytes()), copy.stat().st_mtime
    except OSError as error:
        raise FileError(f"{copy}: this recovery file cannot be read") from error
    if text == document.text:
        remove_copy(copy)
        offer_recovery(editor)
        return

    def restore() -> None:
        document.replace(Position(0, 0), document.buffer.end, Fragment.of(text), "command")
        draft.keep_safe(in_place_of=copy)
        editor.say(f"Restored, but not saved yet. {editor.keymap.label('undo')} takes it back.")

    when = time.strftime("%d %b %H:%M", time.localtime(written))
    path = draft.file.path
    is_older = path and draft.file.stored is not None and _changed_after(path, written)
    warning = ", but the file has been saved since" if is_older else ""
    editor.prompt = Question(
        f"Unsaved text from {when} was recovered{warning}. Restore it?",
        # Discarding is on no letter, so that typing ahead at the start cannot do it.
        [
            Answer("y", "Restore", restore),
            Answer("n", "Not now"),
            Answer("delete", "Discard", partial(remove_copy, copy)),
        ],
    )


def recover(editor: Editor) -> None:
    offer_recovery(editor)
    if editor.prompt is None:
        editor.say("There is no unsaved text to recover for this file.")


def path_field(label: str, on_path: Callable[[Path], None]) -> Field:
    """Ask for a file name, which Tab completes."""

    def entered(text: str) -> None:
        if text.strip():
            on_path(Path(os.path.expanduser(text.replace("\0", ""))))  # noqa: PTH111 (it can raise)

    def complete() -> None:
        folder, start = os.path.split(os.path.expanduser(field.text))  # noqa: PTH111
        with suppress(OSError, ValueError), os.scandir(folder or ".") as entries:
            names = [e.name + os.sep * e.is_dir() for e in entries if e.name.startswith(start)]
            end = len(field.text)
            shared = os.path.commonprefix(names)  # noqa: RUF071 (letter by letter is wanted)
            field.replace(end, end, shared[len(start) :])
            field.hint = "  ".join(sorted(names)[:20]) if len(names) > 1 else ""

    field = Field(label, entered, hint="Tab completes", extra_keys={"tab": complete})
    return field


def _save_to(editor: Editor, target: TextFile, then: Action) -> None:
    assert target.path is not None
    name = target.path.name

    def write() -> None:
        editor.typist.drop_trailing_space()
        try:
            editor.draft.save(target)
        except FileError as error:
            way_out = f"{editor.keymap.label('save_as')} saves it elsewhere"
            raise FileError(f"{error}. Your text is still here; {way_out}.") from error
        editor.say(f"Saved {name}.")
        editor.learn()
        then()

    if not target.would_overwrite():
        write()
        return
    problem = "has changed on disk" if target is editor.draft.file else "already exists"
    elsewhere = Answer("n", "Save elsewhere", partial(save_as, editor, then))
    editor.prompt = Question(
        f"{name} {problem}. Overwrite it?", [Answer("y", "Overwrite", write), elsewhere, _CANCEL]
    )


def _once_saved(editor: Editor, action: Action) -> None:
    if not editor.draft.is_modified:
        action()
        return
    editor.prompt = Question(
        f"Save the unsaved changes to {editor.draft.name}?",
        [
            Answer("y", "Save", partial(save, editor, action)),
            Answer("n", "Discard", action),
            _CANCEL,
        ],
    )


def _changed_after(path: Path, moment: float) -> bool:
    with suppress(OSError):
        return path.stat().st_mtime > moment
    return False


def _leave(editor: Editor, status: int) -> None:
    editor.exit_status = status
