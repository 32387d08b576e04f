"""One pass of the quantised network, on ONNX Runtime."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from swiftype.model.neural import layout

_ONLY_FATAL_ERRORS = 4
_UNSEEN = -200.0  # Far enough below any score, and not so far that exp() takes its slow path.


class Network:
    """Keeps the keys and values of tokens in numbered slots, for later tokens to attend to."""

    def __init__(self, converted: layout.Converted) -> None:
        self._sizes = sizes = converted.architecture
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # A pass waits for memory, not arithmetic, and the other cores are the user's.
        options.intra_op_num_threads = 1
        options.log_severity_level = _ONLY_FATAL_ERRORS
        options.enable_mem_pattern = False  # No two passes have the same shapes.
        self._session = onnxruntime.InferenceSession(
            converted.folder / layout.GRAPH, options, ["CPUExecutionProvider"]
        )
        self._embedding = np.memmap(
            converted.folder / layout.EMBEDDING, np.float16, "r", shape=(sizes.tokens, sizes.width)
        )
        self._speeds = sizes.rotary_base ** -(np.arange(0, sizes.head_width, 2) / sizes.head_width)
        self._keys = [np.zeros((sizes.key_heads, sizes.head_width, 0))] * sizes.layers
        self._values = [np.zeros((sizes.key_heads, 0, sizes.head_width))] * sizes.layers
        self.slots = 0

    def rearrange(self, kept: Sequence[int], slots: int) -> None:
        """Have this many slots, and move those that are kept to the front."""
        order = np.array([*kept, *[0] * (slots - len(kept))], np.intp)
        for arrays, axis in ((self._keys, 2), (self._values, 1)):
            for layer, old in enumerate(arrays):
                shape = (*old.shape[:axis], slots, *old.shape[axis + 1 :])
                arrays[layer] = old.take(order, axis) if kept else np.zeros(shape)
        self.slots = slots

    def run(
        self,
        tokens: Sequence[int],
        slots: Sequence[int],
        seen: NDArray[np.bool_],
        wanted: list[int],
    ) -> NDArray[np.float32]:
        """Read tokens into slots, and give the logits that follow the `wanted` ones of them.

        `seen` has a row for each token, and a column for each slot and then for each token.
        It marks the token itself and all that come before it in its text.
        """
        sizes = self._sizes
        angles = (seen.sum(axis=1) - 1)[None, :, None] * self._speeds
        inputs = {
            "embedded": self._embedding[None, tokens].astype(np.float32),
            "cos": np.cos(angles).astype(np.float32),
            "sin": np.sin(angles).astype(np.float32),
            "mask": np.tile(np.where(seen, 0.0, _UNSEEN), (sizes.heads // sizes.key_heads, 1)),
            "old_and_new": np.array([self.slots, len(tokens)], np.int64),
            "wanted": np.array(wanted, np.int64),
        }
        for layer in range(sizes.layers):
            inputs[f"keys{layer}"], inputs[f"values{layer}"] = (
                self._keys[layer],
                self._values[layer],
            )
        logits, kept = self._session.run(None, inputs)
        kept = kept.reshape(sizes.layers, 2, sizes.key_heads, len(tokens), sizes.head_width)
        places = np.array(slots)
        for layer, (keys, values) in enumerate(kept):
            self._keys[layer][:, :, places] = keys.transpose(0, 2, 1)
            self._values[layer][:, places] = values
        return np.asarray(logits[0])
