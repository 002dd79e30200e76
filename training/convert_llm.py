"""Converts a chat model of SmolLM2's family from safetensors to a GGUF file that `llama-server` serves."""

import argparse
import json
import sys
from pathlib import Path

import gguf
from transformers import AutoModelForCausalLM, LlamaConfig, PreTrainedModel, PreTrainedTokenizerBase

import pretrained

TYPES = {"q8_0": gguf.GGMLQuantizationType.Q8_0, "f16": gguf.GGMLQuantizationType.F16}
# llama.cpp's names for ways of splitting text, by the steps of the tokenizer's own.
SPLITTERS = {("ByteLevel",): "gpt-2", ("Digits", "ByteLevel"): "smollm"}
UNSUPPORTED = "is not of SmolLM2's family. Convert it with llama.cpp's convert_hf_to_gguf.py."


def add_shape(writer: gguf.GGUFWriter, config: LlamaConfig) -> None:
    shape = config.to_dict()
    writer.add_block_count(shape["num_hidden_layers"])
    writer.add_context_length(shape["max_position_embeddings"])
    writer.add_embedding_length(shape["hidden_size"])
    writer.add_feed_forward_length(shape["intermediate_size"])
    writer.add_head_count(shape["num_attention_heads"])
    writer.add_head_count_kv(shape["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(shape["rms_norm_eps"])
    writer.add_rope_freq_base(shape["rope_parameters"]["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, tokenizer: PreTrainedTokenizerBase) -> None:
    definition = json.loads(tokenizer.backend_tokenizer.to_str())
    splitter = definition["pre_tokenizer"] or {}
    steps = tuple(step.get("type") for step in splitter.get("pretokenizers", [splitter]))
    if steps not in SPLITTERS or not isinstance(tokenizer.chat_template, str):
        sys.exit(f"{tokenizer.name_or_path} {UNSUPPORTED}")
    ids = range(len(tokenizer))
    special = {token["id"] for token in definition["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(SPLITTERS[steps])
    writer.add_token_list(tokenizer.convert_ids_to_tokens(list(ids)))
    writer.add_token_types([gguf.TokenType.CONTROL if i in special else gguf.TokenType.NORMAL for i in ids])
    writer.add_token_merges([" ".join(pair) for pair in definition["model"]["merges"]])
    writer.add_bos_token_id(tokenizer.bos_token_id)
    writer.add_eos_token_id(tokenizer.eos_token_id)
    writer.add_add_bos_token(False)
    writer.add_chat_template(tokenizer.chat_template)


def add_weights(writer: gguf.GGUFWriter, model: PreTrainedModel, kind: gguf.GGMLQuantizationType) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, model.config.num_hidden_layers)
    for key, weight in model.named_parameters():
        name, values = str(names.get_name(key, try_suffixes=[".weight", ".bias"])), weight.detach().numpy()
        if ".q_proj." in key or ".k_proj." in key:
            # llama.cpp rotates neighbouring dimensions together, where transformers pairs the two halves of a head.
            halves = values.reshape(-1, 2, model.config.head_dim // 2, *values.shape[1:])
            values = halves.swapaxes(1, 2).reshape(values.shape)
        if values.ndim == 1:
            writer.add_tensor(name, values)
        else:
            writer.add_tensor(name, gguf.quants.quantize(values, kind), raw_dtype=kind)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("file", type=Path, help="the file to create")
    parser.add_argument("--type", choices=TYPES, default="q8_0", help="of the weights (default: q8_0)")
    options = parser.parse_args()
    if options.file.exists():
        sys.exit(f"{options.file} exists. Give a new file.")
    config = pretrained.load_config(options.model)
    if not isinstance(config, LlamaConfig) or config.to_dict()["rope_parameters"]["rope_type"] != "default":
        sys.exit(f"{options.model} {UNSUPPORTED}")

    options.file.parent.mkdir(parents=True, exist_ok=True)
    partial = options.file.with_suffix(".partial")
    writer = gguf.GGUFWriter(partial, "llama")
    add_shape(writer, config)
    add_tokenizer(writer, pretrained.load_tokenizer(options.model))
    add_weights(writer, pretrained.load_model(AutoModelForCausalLM, options.model)[0], TYPES[options.type])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.rename(options.file)
    print(f"Serve it with: llama-server --model {options.file}")


if __name__ == "__main__":
    main()
