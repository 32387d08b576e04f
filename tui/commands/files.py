"""Saving and leaving. Nothing here gives up text without asking."""

import os
from functools import partial
from pathlib import Path

from swiftype.editing.files.text_file import FileError, TextFile
from swiftype.tui.editor import Editor
from swiftype.tui.prompts import Action, Answer, Question, nothing, path_field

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


def quit_editor(editor: Editor) -> None:
    if editor.draft.is_piped:
        editor.typing.drop_trailing_space()
        _leave(editor, 0)
    else:
        once_saved(editor, partial(_leave, editor, 0))


def abort(editor: Editor) -> None:
    """Leave with exit status 1, which tells git or a mail program to give up."""
    leave = partial(_leave, editor, 1)
    if editor.draft.is_modified:
        answers = [Answer("y", "Abort", leave), Answer("n", "Keep writing")]
        editor.prompt = Question("Abort, and lose the unsaved changes?", answers)
    else:
        leave()


def once_saved(editor: Editor, action: Action) -> None:
    if not editor.draft.is_modified:
        action()
        return
    answers = [Answer("y", "Save", partial(save, editor, action)), Answer("n", "Discard", action)]
    question = f"Save the unsaved changes to {editor.draft.name}?"
    editor.prompt = Question(question, [*answers, _CANCEL])


def _save_to(editor: Editor, target: TextFile, then: Action) -> None:
    assert target.path is not None
    name = target.path.name

    def write() -> None:
        editor.typing.drop_trailing_space()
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


def _leave(editor: Editor, status: int) -> None:
    editor.exit_status = status
