"""Offers in the protocol's terms."""

from collections.abc import Iterator

from lsprotocol import types

from swiftype.editing.text.buffer import Position
from swiftype.lsp.open_file import Offer, OpenFile
from swiftype.lsp.positions import Positions
from swiftype.lsp.triggers import IDENTIFIER_MARKS
from swiftype.support.printing import printable

ADD_WORD = "swiftype.addWord"


class Replies:
    def __init__(self, positions: Positions, k: int, phrases: bool, has_words: bool) -> None:
        self._positions, self._k, self._phrases = positions, k, phrases
        self._has_words = has_words

    def completions(
        self, file: OpenFile, position: types.Position, trigger: str | None
    ) -> types.CompletionList:
        cursor = self._positions.from_client(file.text.lines, position)
        offers = file.suggestions(cursor, self._k, self._phrases)
        if trigger in IDENTIFIER_MARKS:  # A full stop must not open a menu of next words.
            offers = [offer for offer in offers if offer.edit.start < cursor.column]
        items = [
            types.CompletionItem(
                label=printable(offer.suggestion.text),
                kind=types.CompletionItemKind.Text,
                detail=None if offer.suggestion.kind == "word" else offer.suggestion.kind,
                sort_text=f"{rank:02}",
                # Clients drop and reorder items by how well this matches what is typed. A perfect
                # match for all keeps the corrections in, and leaves the order to `sort_text`.
                filter_text=file.text.line[offer.edit.start : cursor.column] or None,
                text_edit=edit,
            )
            for rank, (offer, edit) in enumerate(self._with_edits(file, offers))
        ]
        # Incomplete, so that the client asks again after each letter.
        return types.CompletionList(is_incomplete=True, items=items)

    def fixes(self, file: OpenFile, uri: str, position: types.Position) -> list[types.CodeAction]:
        place = self._positions.from_client(file.text.lines, position)
        if (span := file.misspelling(place)) is None:
            return []
        offers = file.corrections(Position(place.row, span[1]), self._k)
        actions = [
            types.CodeAction(
                f"Change to “{offer.suggestion.text}”",
                types.CodeActionKind.QuickFix,
                edit=types.WorkspaceEdit({uri: [edit]}),
            )
            for offer, edit in self._with_edits(file, offers)
        ]
        if self._has_words and not file.is_private:
            word = file.text.line[span[0] : span[1]]
            title = f"Add “{word}” to your words"
            command = types.Command(title, ADD_WORD, arguments=[word])
            actions.append(types.CodeAction(title, types.CodeActionKind.QuickFix, command=command))
        return actions

    def _with_edits(
        self, file: OpenFile, offers: list[Offer]
    ) -> Iterator[tuple[Offer, types.TextEdit]]:
        columns = [column for _, edit in offers for column in (edit.start, edit.end)]
        row, units = file.text.cursor.row, self._positions.to_client(file.text.line, columns)
        for offer, start, end in zip(offers, units[::2], units[1::2], strict=True):
            span = types.Range(types.Position(row, start), types.Position(row, end))
            yield offer, types.TextEdit(span, offer.edit.text)
