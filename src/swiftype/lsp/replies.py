"""Offers in the protocol's terms."""

from lsprotocol import types

from swiftype.lsp.open_file import Offer, OpenFile
from swiftype.lsp.positions import Positions
from swiftype.model.printing import printable
from swiftype.tui.text.buffer import Position

ADD_WORD = "swiftype.addWord"


class Replies:
    def __init__(self, positions: Positions, k: int, phrases: bool, has_words: bool) -> None:
        self._positions, self._k, self._phrases = positions, k, phrases
        self._has_words = has_words

    def completions(self, file: OpenFile, position: types.Position) -> types.CompletionList:
        cursor = self._positions.from_client(file.text.lines, position)
        items = [
            types.CompletionItem(
                label=printable(offer.suggestion.text),
                kind=types.CompletionItemKind.Text,
                detail=None if offer.suggestion.kind == "word" else offer.suggestion.kind,
                sort_text=f"{rank:02}",
                # Clients drop and reorder items by how well this matches what is typed. A perfect
                # match for all keeps the corrections in, and leaves the order to `sort_text`.
                filter_text=file.text.line[offer.edit.start : cursor.column] or None,
                text_edit=self._text_edit(file, cursor.row, offer),
            )
            for rank, offer in enumerate(file.suggestions(cursor, self._k, self._phrases))
        ]
        # Incomplete, so that the client asks again after each letter.
        return types.CompletionList(is_incomplete=True, items=items)

    def fixes(self, file: OpenFile, uri: str, position: types.Position) -> list[types.CodeAction]:
        place = self._positions.from_client(file.text.lines, position)
        if (span := file.misspelling(place)) is None:
            return []
        actions = [
            types.CodeAction(
                f"Change to “{offer.suggestion.text}”",
                types.CodeActionKind.QuickFix,
                edit=types.WorkspaceEdit({uri: [self._text_edit(file, place.row, offer)]}),
            )
            for offer in file.corrections(Position(place.row, span[1]), self._k)
        ]
        if self._has_words and not file.is_private:
            word = file.text.line[span[0] : span[1]]
            title = f"Add “{word}” to your words"
            command = types.Command(title, ADD_WORD, arguments=[word])
            actions.append(types.CodeAction(title, types.CodeActionKind.QuickFix, command=command))
        return actions

    def _text_edit(self, file: OpenFile, row: int, offer: Offer) -> types.TextEdit:
        start, end, text, _ = offer.edit
        return types.TextEdit(self._positions.to_client(file.text.lines, row, start, end), text)
