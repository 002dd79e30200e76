"""Writes a PyTorch transformer as ONNX graphs, and runs them."""

import logging
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.fusion_options import FusionOptions
from onnxruntime.transformers.optimizer import optimize_by_fusion
from transformers import PreTrainedConfig

# The newest operator set that every supported ONNX Runtime reads.
OPSET = 17
# Their fused operators are in every supported runtime.
FUSIBLE = {"bert", "roberta", "xlm-roberta"}

type Inputs = dict[str, torch.Tensor]


def write_fp32(module: torch.nn.Module, inputs: Inputs, outputs: tuple[str, ...], path: Path) -> None:
    """The first output has a row for each input, and any other has one for each token."""
    # The tracer warns of what it may get wrong; the caller checks the outcome instead.
    warnings.filterwarnings("ignore")
    axes = {name: {0: "batch", 1: "tokens"} for name in (*inputs, *outputs[1:])}
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        traced = Path(scratch) / path.name
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            traced,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={**axes, outputs[0]: {0: "batch"}},
            opset_version=OPSET,
            dynamo=False,
        )
        # Past 2 GB the exporter scatters the weights over many files; wherefix expects them in one.
        is_large = len(list(Path(scratch).iterdir())) > 1
        onnx.save(onnx.load(traced), path, save_as_external_data=is_large, location=f"{path.name}_data")


def write_int8(source: Path, config: PreTrainedConfig, path: Path) -> None:
    """Quantizes the embedding table as well as the matrices."""
    # The quantizer advises a step that is of no use for these graphs.
    logging.getLogger().setLevel(logging.ERROR)
    is_large = source.with_name(f"{source.name}_data").exists()
    quantize_dynamic(
        fused(onnx.load(source), config) if config.model_type in FUSIBLE and not is_large else source,
        path,
        per_channel=True,
        # Without VNNI, a processor adds pairs of products in 16 bits, which weights of the full 8 bits can overflow.
        reduce_range=True,
        weight_type=QuantType.QInt8,
        use_external_data_format=is_large,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )


def fused(graph: onnx.ModelProto, config: PreTrainedConfig) -> onnx.ModelProto:
    """Makes one operator each of attention, GELU and layer norm."""
    options = FusionOptions("bert")
    # Fused, the first layer norm's weights would be quantized too, for no gain in speed.
    options.enable_embed_layer_norm = False
    model = optimize_by_fusion(graph, "bert", config.num_attention_heads, config.hidden_size, options).model
    model.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
    return model


def run(path: Path, batches: list[Inputs]) -> np.ndarray:
    session = onnxruntime.InferenceSession(path)
    feeds = [{name: ids.numpy() for name, ids in batch.items()} for batch in batches]
    return np.concatenate([np.asarray(session.run(None, feed)[0]) for feed in feeds])
