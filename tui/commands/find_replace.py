"""Find and replace."""

from functools import partial

from swiftype.editing.text import search
from swiftype.editing.text.buffer import Position
from swiftype.tui.editor import Editor
from swiftype.tui.prompts import Answer, Field, Question


def find(editor: Editor) -> None:
    editor.typing.drop_trailing_space()
    document = editor.document
    origin = document.selection[0]

    def search_for(query: str) -> None:
        editor.query = query or editor.query
        span = search.next_match(document.lines, query, origin) if query else None
        field.hint = "no match" if query and not span else hint
        _show(editor, span or (origin, origin))

    def finish(query: str) -> None:
        if not document.has_selection and editor.query:
            find_next(editor)

    hint = "↑ ↓ other matches"
    field = editor.prompt = Field(
        "Find",
        finish,
        hint=f"Enter finds “{editor.query}”" if editor.query else "",
        on_change=search_for,
        on_cancel=partial(editor.move, origin),
        extra_keys={"down": partial(find_next, editor), "up": partial(find_previous, editor)},
        is_search=True,
    )


def replace(editor: Editor) -> None:
    def ask_for_replacement(query: str) -> None:
        if query:
            editor.query = query
            editor.prompt = Field(
                f"Replace “{query}” with",
                lambda new: _ask_about_next(editor, new, Position(0, 0), 0),
            )

    editor.typing.drop_trailing_space()
    editor.prompt = Field("Replace", ask_for_replacement, is_search=True)


def find_next(editor: Editor, *, forward: bool = True) -> None:
    if not editor.query:
        find(editor)
        return
    editor.typing.drop_trailing_space()
    lines, (start, end) = editor.document.lines, editor.document.selection
    if forward:
        span = search.next_match(lines, editor.query, end)
    else:
        span = search.previous_match(lines, editor.query, start)
    if span:
        _show(editor, span)
    else:
        editor.say(f"“{editor.query}” is not in the text.")


find_previous = partial(find_next, forward=False)


def _show(editor: Editor, span: search.Span) -> None:
    editor.document.select(*span)
    editor.follows_cursor = True


def _ask_about_next(editor: Editor, new: str, start: Position, replaced: int) -> None:
    """Ask about each match from `start` to the end of the text."""
    document = editor.document
    span = next(search.matches(document.lines, editor.query, start), None)
    if span is None:
        document.move(document.cursor)
        editor.say(f"Replaced {replaced:,}." if replaced else "Nothing was replaced.")
        return

    def this_one() -> None:
        document.replace(*span, new, "command")
        _ask_about_next(editor, new, document.cursor, replaced + 1)

    def all_the_rest() -> None:
        editor.say(f"Replaced {replaced + _replace_from(editor, span[0], new):,}.")

    _show(editor, span)
    editor.prompt = Question(
        f"Replace this with “{new}”?",
        [
            Answer("y", "Replace", this_one),
            Answer("n", "Skip", lambda: _ask_about_next(editor, new, span[1], replaced)),
            Answer("a", "All", all_the_rest),
            Answer("escape", "Stop"),
        ],
    )


def _replace_from(editor: Editor, start: Position, new: str) -> int:
    """Replace as a single change, which one undo takes back."""
    document, pattern = editor.document, search.pattern_for(editor.query)
    rest = document.buffer.between(start, document.buffer.end)
    results = [pattern.subn(lambda match: new, line) for line in rest.lines]
    lines = tuple(line for line, _ in results)
    document.replace(start, document.buffer.end, rest._replace(lines=lines), "command")
    document.move(Position(start.row, start.column + len(new)))
    return sum(count for _, count in results)
