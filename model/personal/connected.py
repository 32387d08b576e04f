"""A predictor's link to the personal store."""

from collections.abc import Sequence

from swiftype.model.dictionary.dictionary import Sources
from swiftype.model.personal.counts import Habits
from swiftype.model.personal.storage.database import Stamp
from swiftype.model.personal.store import PersonalStore


class ConnectedStore(PersonalStore):
    """Gives each language its habits, and new ones whenever this or another process has written."""

    def __init__(self, languages: Sequence[Sources]) -> None:
        super().__init__()
        self.languages = languages
        self._stamp: Stamp = None

    def catch_up(self) -> None:
        stamp = self.database.stamp()
        if stamp != self._stamp:
            self._stamp = stamp
            for sources in self.languages:
                sources.use_habits(Habits(self.database, sources.model) if stamp else None)
