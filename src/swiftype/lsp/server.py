"""The protocol's messages, each passed to the open file that it is about."""

import io
import logging
import threading
from collections.abc import Generator
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from string import ascii_letters
from typing import Any

from lsprotocol import types
from pygls.io_ import StdoutWriter, run
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from swiftype.lsp.open_file import OpenFile
from swiftype.lsp.patient_input import PatientInput
from swiftype.lsp.positions import Positions
from swiftype.lsp.replies import ADD_WORD, Replies
from swiftype.model.errors import ModelError, SwiftypeError
from swiftype.model.predictor import Predictor
from swiftype.model.settings import Settings
from swiftype.tui.text.buffer import Position

# A space asks for the next word. Some clients ask after a letter only if it is listed.
_COMPLETION = types.CompletionOptions(trigger_characters=[" ", *ascii_letters])
_FIXES = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])


class _WithoutTexts(LanguageServerProtocol):
    """pygls would keep a copy of each text, and rebuild the whole of it for every key."""

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: Any) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_OPEN], (params,), None

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: Any) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class Server(LanguageServer):
    def __init__(self, predictor: Predictor, settings: Settings, learns: bool) -> None:
        super().__init__("swiftype", version("swiftype"), protocol_cls=_WithoutTexts)
        self.predictor, self.settings, self.learns = predictor, settings, learns
        self.files: dict[str, OpenFile] = {}
        self.model_problem = ""  # Told once, not at every key.
        self.feature(types.TEXT_DOCUMENT_DID_OPEN)(_open)
        self.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_change)
        self.feature(types.TEXT_DOCUMENT_DID_SAVE)(_save)
        self.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_close)
        self.feature(types.TEXT_DOCUMENT_COMPLETION, _COMPLETION)(_complete)
        self.feature(types.TEXT_DOCUMENT_CODE_ACTION, _FIXES)(_fix)
        if predictor.personal:
            self.command(ADD_WORD)(_add_word)

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.workspace.position_encoding or "utf-16")

    @cached_property
    def replies(self) -> Replies:
        has_words = self.predictor.personal is not None
        return Replies(self.positions, self.settings.suggestions, self.settings.phrases, has_words)

    def serve(self) -> None:
        """Answer on standard output until the client says to exit, or goes away."""
        # pygls logs a message that fails, text and all, and clients keep such logs in files.
        logging.getLogger("pygls").addHandler(logging.NullHandler())
        with open(1, "wb", closefd=False) as output:
            self.protocol.set_writer(StdoutWriter(output))
            messages = io.BufferedReader(PatientInput(0, self._catch_up))
            run(threading.Event(), messages, self.protocol, error_handler=self._report_server_error)

    def warn(self, problem: str) -> None:
        if problem:
            message = types.ShowMessageParams(types.MessageType.Warning, f"swiftype: {problem}")
            self.window_show_message(message)

    def _catch_up(self) -> bool:
        return any(file.catch_up() for file in reversed(self.files.values()))


def _open(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    path = Path(name) if (name := to_fs_path(item.uri)) else None
    ls.files[item.uri] = OpenFile(ls.predictor, item.text, path, item.language_id, ls.learns)


def _change(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if file := ls.files.get(params.text_document.uri):
        text = file.text
        for change in params.content_changes:
            start, end = Position(0, 0), text.buffer.end
            if isinstance(change, types.TextDocumentContentChangePartial):
                start = ls.positions.from_client(text.lines, change.range.start)
                end = ls.positions.from_client(text.lines, change.range.end)
            text.follow(start, end, change.text)


def _save(ls: Server, params: types.DidSaveTextDocumentParams) -> None:
    if file := ls.files.get(params.text_document.uri):
        try:
            file.teach()
        except SwiftypeError as error:
            ls.warn(str(error))


def _close(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    ls.files.pop(params.text_document.uri, None)


def _complete(ls: Server, params: types.CompletionParams) -> types.CompletionList | None:
    file = ls.files.get(params.text_document.uri)
    try:
        reply = ls.replies.completions(file, params.position) if file else None
    except ModelError as error:
        ls.warn(str(error) * (str(error) != ls.model_problem))
        reply, ls.model_problem = types.CompletionList(is_incomplete=True, items=[]), str(error)
    ls.warn(ls.predictor.personal.take_problem() if ls.predictor.personal else "")
    return reply


def _fix(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, kinds = params.text_document.uri, params.context.only
    if uri not in ls.files or (kinds and types.CodeActionKind.QuickFix not in kinds):
        return []
    return ls.replies.fixes(ls.files[uri], uri, params.range.start)


def _add_word(ls: Server, word: str) -> None:
    assert ls.predictor.personal
    ls.predictor.personal.add([word])
