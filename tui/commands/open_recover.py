"""Opening another text: a file, or a recovery copy, which can be erased too."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from swiftype.editing.files.copies import RecoveryCopy
from swiftype.editing.files.draft import Draft
from swiftype.editing.files.text_file import FileError, TextFile, from_bytes
from swiftype.support.printing import counted, size_text
from swiftype.tui.commands.files import once_saved
from swiftype.tui.editor import Editor
from swiftype.tui.prompts import Answer, Item, Menu, Question, path_field


def open_file(editor: Editor) -> None:
    read = partial(Draft.open, private=editor.draft.asked_private)

    def load(path: Path) -> None:
        editor.open(read(path))
        offer_recovery(editor)

    def named(path: Path) -> None:
        read(path)  # A file that cannot be opened is refused before any question.
        once_saved(editor, partial(load, path))

    if editor.draft.is_piped:
        editor.say("No other file can be opened while editing in a pipe.")
    else:
        editor.prompt = path_field("Open", named)


def offer_recovery(editor: Editor) -> None:
    """Ask about a copy of this file. Of others only tell, so that no typed key is taken."""
    draft = editor.draft
    is_piped_input = draft.is_piped and draft.is_private
    others = 0
    for copy in draft.copies_left_behind():
        if is_piped_input or not copy.is_of(draft.file.path):
            others += 1
        elif _read(copy) == editor.document.text:
            _erase(copy)
        else:
            editor.prompt = _offer(editor, copy)
            return
    if others:
        texts, key = counted(others, "unsaved text"), editor.keymap.label("recover")
        editor.say(f"{texts} can be recovered with {key}.")


def show_copies(editor: Editor) -> None:
    copies = editor.draft.copies_left_behind()
    if not copies:
        is_off = editor.draft.asked_private
        editor.say("--private reads no recovery files." if is_off else "There is no unsaved text.")
        return
    items = [
        Item(
            f"{Path(_name(editor, copy)).name} · {copy.when}",
            size_text(copy.size),
            partial(_ask_about, editor, copy),
            copy.id,
        )
        for copy in copies
    ]
    erase_all = Item("Erase all…", "", partial(_ask_to_erase, editor, copies))
    editor.prompt = Menu("Unsaved texts", [*items, erase_all])


def _offer(editor: Editor, copy: RecoveryCopy) -> Question:
    if copy.is_of_a_save:
        news = f"A save at {copy.when} was cut short, and its text was recovered"
    else:
        is_older = _changed_after(editor.draft.file.path, copy.written)
        warning = ", but the file has been saved since" * is_older
        news = f"Unsaved text from {copy.when} was recovered{warning}"
    # Discarding is on no letter, so that typing ahead at the start cannot do it.
    answers = [
        Answer("y", "Restore", partial(_restore, editor, copy)),
        Answer("n", "Not now"),
        Answer("delete", "Discard", partial(_erase, copy)),
    ]
    return Question(f"{news}. Restore it?", answers)


def _ask_about(editor: Editor, copy: RecoveryCopy) -> None:
    draft = editor.draft
    answers = [Answer("y", "Put it in place of this text", partial(_restore, editor, copy))]
    if not (draft.is_piped or copy.is_of(draft.file.path)):
        open_copy = partial(once_saved, editor, partial(_open, editor, copy))
        answers.append(Answer("o", "Open it on its own", open_copy))
    answers.append(Answer("delete", "Erase", partial(_ask_to_erase, editor, [copy])))
    answers.append(Answer("escape", "Cancel"))
    editor.prompt = Question(f"{_name(editor, copy)}, unsaved since {copy.when}", answers)


def _ask_to_erase(editor: Editor, copies: list[RecoveryCopy]) -> None:
    texts = counted(len(copies), "unsaved text")

    def erase() -> None:
        for copy in copies:
            _erase(copy)
        editor.say(f"Erased {texts}.")

    answers = [Answer("y", "Erase", erase), Answer("n", "Keep", partial(show_copies, editor))]
    editor.prompt = Question(f"Erase {texts} for good?", answers)


def _open(editor: Editor, copy: RecoveryCopy) -> None:
    """As its own file, or with no name if it had none or that cannot be opened."""
    text, private = _read(copy), editor.draft.asked_private
    draft = None
    if copy.origin and copy.origin.parent.is_dir():
        with suppress(FileError):
            draft = Draft.open(copy.origin, private=private)
    editor.open(draft or Draft(TextFile(), private=private))
    _restore(editor, copy, text)


def _restore(editor: Editor, copy: RecoveryCopy, text: str | None = None) -> None:
    draft, was_private = editor.draft, editor.draft.is_private
    draft.restore(copy, _read(copy) if text is None else text)
    news = f"Restored, but not saved yet. {editor.keymap.label('undo')} takes it back."
    warning = " It may be private, so your changes get no recovery copy."
    editor.say(news + warning * (draft.is_private and not was_private))


def _name(editor: Editor, copy: RecoveryCopy) -> str:
    """A copy that does not name its file is still known when that file is open."""
    path = editor.draft.file.path
    return str(path) if path and copy.is_of(path) else copy.name


def _read(copy: RecoveryCopy) -> str:
    try:
        return from_bytes(copy.location.read_bytes())
    except OSError as error:
        raise FileError(f"{copy.location}: this recovery file cannot be read") from error


def _erase(copy: RecoveryCopy) -> None:
    try:
        copy.erase()
    except OSError as error:
        raise FileError(f"Cannot erase {copy.location}: {error.strerror}") from error


def _changed_after(path: Path | None, moment: float) -> bool:
    with suppress(OSError):
        return path is not None and path.stat().st_mtime > moment
    return False
