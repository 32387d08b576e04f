"""Which texts the next key may lead to, so that the network can read them before it comes."""

from collections.abc import Sequence

from swiftype.model.accepting import accept
from swiftype.model.neural.runtime.prefix_cache import Probabilities, TokenIds
from swiftype.model.neural.runtime.token_model import TokenModel
from swiftype.model.suggestion import Suggestion

_MOST_MARKS, _LEAST_MARK_PROBABILITY = 4, 0.001
_CHARACTERS_AHEAD = (15, 40, 80, 160)  # Notice enough to read the next window before it is needed.


class ReadAhead:
    """The contexts of the next word. A letter needs none: it stays in the word that was read."""

    def __init__(
        self, token_model: TokenModel, before: str, text: str, offers: Sequence[Suggestion]
    ) -> None:
        """`text` ends at the cursor, and `before` where the word in progress starts."""
        self._token_model, self._text = token_model, text.rstrip(" ")
        self._is_spaced = text.endswith(" ")
        context = token_model.nearest_context
        self.after_space = context(f"{self._text} ")
        edits = (accept(text, "", offer) for offer in offers)
        self._after_accepts = [context(text[: edit.start] + edit.text) for edit in edits]
        self._after_marks: list[TokenIds] | None = None
        now = token_model.context(before)
        later = (token_model.context(before, ahead) for ahead in _CHARACTERS_AHEAD)
        self.windows = [now, next((path for path in later if path != now), now)]

    @property
    def contexts(self) -> list[TokenIds]:
        return [self.after_space, *self._after_accepts, *(self._after_marks or ())]

    def add_marks(self, after_space: Probabilities) -> None:
        """The network itself says which punctuation may follow, once it has read the text."""
        if self._after_marks is None:
            marks = self._token_model.subwords.likely_marks(after_space, _LEAST_MARK_PROBABILITY)
            marks = [*self._closing_marks(), *marks]
            typable = [m for m in dict.fromkeys(marks) if self._is_spaced or not m.startswith(" ")]
            context = self._token_model.nearest_context
            self._after_marks = [context(self._text + mark) for mark in typable[:_MOST_MARKS]]

    def _closing_marks(self) -> list[str]:
        """After a mark the network does not expect these, as it has one token for both: `."`."""
        line = self._text.rpartition("\n")[2]
        if not line or line[-1].isalnum():
            return []
        is_open = {'"': line.count('"') % 2 == 1, ")": line.rfind("(") > line.rfind(")")}
        return [mark for mark in is_open if is_open[mark]] + [line[-1]] * (line[-1] in ".!?")
