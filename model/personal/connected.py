"""A predictor's link to the personal store."""

from collections.abc import Sequence

from swiftype.model.dictionary.dictionary import Dictionary
from swiftype.model.personal.counts import PersonalCounts
from swiftype.model.personal.storage.database import Stamp
from swiftype.model.personal.store import PersonalStore
from swiftype.model.weights import PersonalWeights


class ConnectedStore(PersonalStore):
    """Reads each language's counts anew whenever this or another process has written."""

    def __init__(self, dictionaries: Sequence[Dictionary], weights: PersonalWeights) -> None:
        super().__init__()
        self._dictionaries, self._weights = dictionaries, weights
        self.counts: dict[Dictionary, PersonalCounts] = {}  # Empty while there is no file.
        self._stamp: Stamp = None

    def catch_up(self) -> None:
        stamp = self.database.stamp()
        if stamp != self._stamp:
            self._stamp = stamp
            self.counts.clear()
            for dictionary in self._dictionaries:
                if stamp:
                    self.counts[dictionary] = self.read_counts(dictionary)
                dictionary.use(self.counts.get(dictionary))

    def read_counts(self, dictionary: Dictionary) -> PersonalCounts:
        return PersonalCounts(self.database, dictionary.model, self._weights)
