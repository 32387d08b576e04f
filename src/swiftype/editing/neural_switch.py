"""The switch for neural suggestions, in the editor and the language server.

The model loads on a thread while typing goes on.
"""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from swiftype.model.errors import ModelError, OfflineError, SwiftypeError
from swiftype.model.suggestion import Suggestion
from swiftype.support.progress import Progress

if TYPE_CHECKING:
    from swiftype.model.neural.decoding.background import BackgroundDecoder
    from swiftype.model.neural.install.choice import NeuralModelName
    from swiftype.model.predictor import Predictor

_SECONDS_TO_STOP = 2.0
_FULL_PATIENCE = 60.0  # Seconds. In effect no deadline, but a stuck network cannot hang us.


def _turned_off(reason: object) -> ModelError:
    return ModelError(f"Neural suggestions are off: {reason}")


class _Loading(threading.Thread):
    def __init__(
        self, choice: "NeuralModelName", tell: Callable[[str], None] | None, waits: bool
    ) -> None:
        super().__init__(name="neural loading", daemon=True)
        self._choice, self._tell, self._waits = choice, tell, waits
        self.step: Progress | None = None
        self.outcome: BackgroundDecoder | SwiftypeError | None = None
        self.is_wanted = True

    def run(self) -> None:
        try:
            from swiftype.model.neural.decoding.background import PATIENCE, BackgroundDecoder
            from swiftype.model.neural.loading import load_decoder

            start = partial(BackgroundDecoder, patience=_FULL_PATIENCE if self._waits else PATIENCE)
            self.outcome = load_decoder(self._choice, start, self._note)
            if self.outcome and not self.is_wanted:
                self.outcome.close()
        except SwiftypeError as error:
            self.outcome = error
        except Exception as error:  # Such as a broken install. The editor must outlive it.
            self.outcome = ModelError(f"cannot load {self._choice.name}: {error}")

    def _note(self, step: Progress) -> None:
        if not self.is_wanted:
            raise ModelError("stopped")
        if self._tell and not (self.step and self.step.stage == step.stage):
            self._tell(step.stage)
        self.step = step


class NeuralSwitch:
    def __init__(self, *, waits: bool = False) -> None:
        """If it `waits`, a suggestion takes as long as the loaded model needs."""
        self._waits = waits
        # Set where there is no status line. Progress is then told, and all is waited for.
        self.tell: Callable[[str], None] | None = None
        self._loading: _Loading | None = None
        self._decoder: BackgroundDecoder | None = None
        self._decoder_state = ""
        self._failed_state = ""  # The message goes at the next key; the status line stays.
        self._tells_if_offline = True
        self.is_saved_as_on = False  # In the settings file, so that the next start loads it too.

    @property
    def is_on(self) -> bool:
        return bool(self._loading or self._decoder)

    @property
    def is_loading(self) -> bool:
        return self._loading is not None

    @property
    def step(self) -> Progress | None:
        """How far the model is, while it is fetched for the first time."""
        return self._loading.step if self._loading else None

    def turn_on(self, name: str, *, tells_if_offline: bool = True) -> None:
        """The empty name is the default model."""
        from swiftype.model.neural.install.choice import choose

        self._failed_state, self._tells_if_offline = "", tells_if_offline
        try:
            choice = choose(name or True)
        except SwiftypeError as error:
            raise _turned_off(error) from error
        self._loading = _Loading(choice, self.tell, self._waits or bool(self.tell))
        self._loading.start()
        if self.tell:
            self._loading.join()

    def turn_off(self, wait: bool = False) -> None:
        loading, decoder = self._loading, self._decoder
        self._loading = self._decoder = None
        if loading:
            loading.is_wanted = False
            loading.join(_SECONDS_TO_STOP * wait)
            decoder = None if isinstance(loading.outcome, SwiftypeError) else loading.outcome
        if decoder:
            decoder.close()

    def connect(self, predictor: "Predictor", before: Callable[[], str]) -> None:
        """Give the predictor the model, if it is on and loaded. A failure is raised once."""
        outcome = self._loading.outcome if self._loading else None
        failure = self._decoder.take_failure() if self._decoder else None
        if isinstance(outcome, SwiftypeError) or failure:
            self.turn_off()
            predictor.use_neural(None)
            self._failed_state = "offline" if isinstance(outcome, OfflineError) else "failed"
            if isinstance(outcome, OfflineError) and not self._tells_if_offline:
                return
            if outcome and self.is_saved_as_on:
                raise ModelError(f"Neural suggestions will try again at the next start: {outcome}")
            raise _turned_off(failure or outcome)
        if outcome:
            self._loading, self._decoder = None, outcome
        if predictor.neural is not self._decoder:
            predictor.use_neural(self._decoder)
            self._decoder_state = "ready"
            if self._decoder and self._helps(predictor):
                text = before()  # Set it reading, to be ready for the next key.
                self._decoder.expect(text, predictor.suggest(text))

    def expect(self, predictor: "Predictor", before: str, offers: list[Suggestion]) -> None:
        """These are offered now, so the text will probably go on with one of them."""
        if self._decoder and self._helps(predictor):
            self._decoder_state = "catching up" if self._decoder.is_behind else "in use"
            self._decoder.expect(before, offers)

    def state(self, predictor: "Predictor") -> str:
        """In a few words, or none if it is off. It is "in use" if it made the last suggestions."""
        if self._loading:
            return "loading"
        if not self._decoder:
            return self._failed_state
        return self._decoder_state if self._helps(predictor) else "not for this model"

    def _helps(self, predictor: "Predictor") -> bool:
        return self._decoder is not None and any(map(self._decoder.helps, predictor.dictionaries))
