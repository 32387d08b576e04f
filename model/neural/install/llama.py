"""The Llama architecture as an ONNX graph that reads any cache of tokens in one pass.

Attention runs in double precision. Its sums are the only ones whose order depends on which tokens
share a pass, and in single precision their last bits would tip the 8-bit rounding that follows:
the answer would then depend on what was cached.
"""

from collections.abc import Iterator
from typing import Any, BinaryIO, ClassVar

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from swiftype.model.errors import ModelError
from swiftype.model.neural.install.checkpoint import Checkpoint
from swiftype.model.neural.install.graph import Graph
from swiftype.model.neural.runtime.model_folder import NetworkSizes

# The settings that the graph below takes for granted.
_PLAIN_LLAMA = {
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_type": "default",
    "quantization_config": None,
}
_SINGLE, _DOUBLE, _INTEGER = TensorProto.FLOAT, TensorProto.DOUBLE, TensorProto.INT64


class Llama:
    """Its outputs are the logits of the wanted tokens, then all the new keys and values."""

    EMBEDDING: ClassVar = "model.embed_tokens.weight"

    def __init__(self, checkpoint: Checkpoint, sizes: NetworkSizes, weights: BinaryIO) -> None:
        self._checkpoint, self._sizes = checkpoint, sizes
        self._graph = graph = Graph(weights)
        self._rotary_inputs = [
            graph.input(name, _SINGLE, 1, "new", sizes.head_width // 2) for name in ("cos", "sin")
        ]
        self._mask = graph.input("mask", _DOUBLE, "queries", "all")
        self._old_and_new = graph.input("old_and_new", _INTEGER, 2)
        self._keys_and_values: list[str] = []

    @staticmethod
    def sizes(config: dict[str, Any], name: str) -> NetworkSizes:
        rotary = config.get("rope_parameters") or config.get("rope_scaling") or {}
        config |= {"rope_type": rotary.get("type", "default"), **rotary}
        for key, plain in _PLAIN_LLAMA.items():
            if config.get(key, plain) != plain:
                raise ModelError(
                    f"{name}: only plain Llama models work; its {key} is {config[key]}"
                )
        width, heads = int(config["hidden_size"]), int(config["num_attention_heads"])
        sizes = NetworkSizes(
            layers=int(config["num_hidden_layers"]),
            width=width,
            inner_width=int(config["intermediate_size"]),
            heads=heads,
            key_heads=int(config.get("num_key_value_heads") or heads),
            head_width=int(config.get("head_dim") or width // heads),
            tokens=int(config["vocab_size"]),
            first_token=int(config["bos_token_id"]),
            norm_epsilon=float(config.get("rms_norm_eps", 1e-6)),
            rotary_base=float(config.get("rope_theta", 10_000)),
            shares_embedding=bool(config.get("tie_word_embeddings")),
        )
        counts = (sizes.layers, width, sizes.inner_width, heads, sizes.key_heads, sizes.head_width)
        divides = heads % sizes.key_heads == 0 and sizes.head_width % 2 == 0
        if min(counts) <= 0 or not divides or not 0 <= sizes.first_token < sizes.tokens:
            raise ValueError(sizes)
        return sizes

    def serialised(self) -> bytes:
        graph, sizes = self._graph, self._sizes
        state = graph.input("embedded", _SINGLE, 1, "new", sizes.width)
        for layer in range(sizes.layers):
            normed = self._norm(state, f"model.layers.{layer}.input_layernorm")
            state = graph.apply("Add", state, self._attention(normed, layer))
            normed = self._norm(state, f"model.layers.{layer}.post_attention_layernorm")
            state = graph.apply("Add", state, self._feed_forward(normed, layer))
        state = graph.apply("Gather", state, graph.input("wanted", _INTEGER, "wanted"), axis=1)
        head = self.EMBEDDING if sizes.shares_embedding else "lm_head.weight"
        logits = graph.linear(
            self._norm(state, "model.norm"), self._checkpoint.rows(head, sizes.tokens, sizes.width)
        )
        return graph.serialised([logits, graph.apply("Concat", *self._keys_and_values, axis=0)])

    def _norm(self, state: str, name: str) -> str:
        scale = np.concatenate([*self._checkpoint.rows(f"{name}.weight", self._sizes.width)])
        return self._graph.apply(
            "RMSNormalization", state, self._graph.constant(scale), epsilon=self._sizes.norm_epsilon
        )

    def _matrices(self, layer: int, columns: int, **rows: int) -> Iterator[NDArray[np.float32]]:
        """Projections of one input, stacked so that they take one product."""
        for name, count in rows.items():
            part = "self_attn" if len(name) == 1 else "mlp"
            tensor = f"model.layers.{layer}.{part}.{name}_proj.weight"
            yield from self._checkpoint.rows(tensor, count, columns)

    def _feed_forward(self, state: str, layer: int) -> str:
        graph, width, inner = self._graph, self._sizes.width, self._sizes.inner_width
        both = graph.linear(state, self._matrices(layer, width, gate=inner, up=inner))
        gate, up = graph.split(both, [inner, inner], axis=2)
        gated = graph.apply("Mul", graph.apply("Mul", gate, graph.apply("Sigmoid", gate)), up)
        return graph.linear(gated, self._matrices(layer, inner, down=width))

    def _attention(self, state: str, layer: int) -> str:
        graph, sizes, apply = self._graph, self._sizes, self._graph.apply
        groups, size = sizes.key_heads, sizes.head_width
        queries, keys, values = self._queries_keys_values(state, layer)
        old_keys = graph.input(f"keys{layer}", _DOUBLE, groups, size, "old")
        old_values = graph.input(f"values{layer}", _DOUBLE, groups, "old", size)
        scores = apply(
            "Concat",
            apply("MatMul", queries, old_keys),
            apply("MatMul", queries, apply("Transpose", keys, perm=[0, 2, 1])),
            axis=2,
        )
        shares = apply("Softmax", apply("Add", scores, self._mask))
        of_old, of_new = graph.split(shares, self._old_and_new, axis=2)
        mixed = apply("Add", apply("MatMul", of_old, old_values), apply("MatMul", of_new, values))
        by_head = apply("Reshape", apply("Cast", mixed, to=_SINGLE), [sizes.heads, -1, size])
        by_token = apply("Transpose", by_head, perm=[1, 0, 2])
        return graph.linear(
            apply("Reshape", by_token, [1, -1, sizes.heads * size]),
            self._matrices(layer, sizes.heads * size, o=sizes.width),
        )

    def _queries_keys_values(self, state: str, layer: int) -> tuple[str, str, str]:
        """Each by key head, with the queries that share one stacked."""
        graph, sizes, apply = self._graph, self._sizes, self._graph.apply
        heads, groups, size = sizes.heads, sizes.key_heads, sizes.head_width
        scaled = (rows / size**0.5 for rows in self._matrices(layer, sizes.width, q=heads * size))
        others = self._matrices(layer, sizes.width, k=groups * size, v=groups * size)
        projected = graph.linear(state, [*scaled, *others])
        placed, plain = graph.split(projected, [(heads + groups) * size, groups * size], axis=2)
        placed = apply("RotaryEmbedding", placed, *self._rotary_inputs, num_heads=heads + groups)
        by_token = apply(
            "Reshape", apply("Concat", placed, plain, axis=2), [-1, heads + 2 * groups, size]
        )
        by_head = apply("Cast", apply("Transpose", by_token, perm=[1, 0, 2]), to=_DOUBLE)
        queries, kept = graph.split(by_head, [heads, 2 * groups], axis=0)
        self._keys_and_values.append(kept)
        keys, values = graph.split(kept, [groups, groups], axis=0)
        return apply("Reshape", queries, [groups, -1, size]), keys, values
