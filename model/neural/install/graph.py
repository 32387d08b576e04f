"""An ONNX graph under construction. Weights go straight to a file, matrices as 8-bit integers."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

# Weights, and activations as they arrive, get a scale for each run of this many values. With one
# scale for a whole row, the few huge activations of these networks would drown the rest.
BLOCK = 64
_INTEGER_ARITHMETIC = 4
_ALIGNMENT = 4096
_OPSET, _IR_VERSION, _RUNTIME_DOMAIN = 23, 11, "com.microsoft"


def quantised(rows: NDArray[np.float32]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """Each row as blocks of bytes that have their zero at 128, and a scale for each block."""
    padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % BLOCK)))
    blocks = padded.reshape(len(rows), -1, BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=2), 1e-30) / np.float32(127)
    return (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8), scales


class Graph:
    """Values are known by their names, which its methods take and return."""

    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[ValueInfoProto] = []

    def input(self, name: str, kind: int, *shape: int | str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, values: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(values, f"c{len(self._constants)}"))
        return self._constants[-1].name

    def apply(self, operator: str, *inputs: str | Sequence[int], **attributes: Any) -> str:
        return self._add(operator, inputs, 1, attributes)[0]

    def split(self, value: str, sizes: str | Sequence[int], axis: int) -> list[str]:
        """Into two parts."""
        return self._add("Split", (value, sizes), 2, {"axis": axis})

    def linear(self, value: str, matrix: Iterable[NDArray[np.float32]]) -> str:
        """`matrix` comes in parts, with a row for each output."""
        integers, scales, columns = [], [], 0
        for rows in matrix:
            columns = rows.shape[1]
            part, part_scales = quantised(rows)
            integers.append(part)
            scales.append(part_scales)
        return self.apply(
            "MatMulNBits",
            *(value, self._stored(integers), self._stored(scales)),
            domain=_RUNTIME_DOMAIN,
            K=columns,
            N=sum(map(len, integers)),
            bits=8,
            block_size=BLOCK,
            accuracy_level=_INTEGER_ARITHMETIC,
        )

    def serialised(self, outputs: Sequence[str]) -> bytes:
        results = [ValueInfoProto(name=name) for name in outputs]
        graph = helper.make_graph(self._nodes, "network", self._inputs, results, self._constants)
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        return bytes(model.SerializeToString())

    def _add(
        self, operator: str, inputs: Iterable[str | Sequence[int]], count: int, attributes: Any
    ) -> list[str]:
        names = [x if isinstance(x, str) else self.constant(np.array(x, np.int64)) for x in inputs]
        outputs = [f"v{len(self._nodes)}.{number}" for number in range(count)]
        self._nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def _stored(self, parts: Sequence[NDArray[Any]]) -> str:
        file = self._weights
        file.write(bytes(-file.tell() % _ALIGNMENT))
        place = {"location": Path(file.name).name, "offset": file.tell()}
        place["length"] = sum(file.write(part.tobytes()) for part in parts)
        tensor = TensorProto(
            name=f"c{len(self._constants)}",
            data_type=helper.np_dtype_to_tensor_dtype(parts[0].dtype),
            dims=[sum(map(len, parts)), *parts[0].shape[1:]],
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return tensor.name
