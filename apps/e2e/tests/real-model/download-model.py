"""Downloads the tests' chat model and writes it, as GGUF for llama.cpp, to the path given.

Its publisher offers safetensors only, and llama.cpp's own converter needs PyTorch.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # Teaches NumPy the weights' type, bfloat16.
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
UNAVAILABLE = 69

try:
    folder = Path(snapshot_download(MODEL, allow_patterns=FILES))
except OSError as error:
    print(f"{MODEL} could not be downloaded: {error}", file=sys.stderr)
    sys.exit(UNAVAILABLE)

config = json.loads((folder / "config.json").read_bytes())
tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
target = Path(sys.argv[1])
partial = target.with_suffix(".partial")

writer = gguf.GGUFWriter(partial, "llama")
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(config["num_attention_heads"])
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types(
    [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
)
gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
head_size = config["hidden_size"] // config["num_attention_heads"]
for name, stored in load_file(folder / "model.safetensors").items():
    weights = stored.astype("float32")
    if name.endswith(("q_proj.weight", "k_proj.weight")):
        # Transformers rotates the two halves of a head, and llama.cpp rotates adjacent pairs.
        halves = weights.reshape(-1, 2, head_size // 2, weights.shape[1])
        weights = halves.swapaxes(1, 2).reshape(weights.shape)
    kind = gguf.GGMLQuantizationType["Q8_0" if weights.ndim == 2 else "F32"]
    gguf_name = names.get_name(name, try_suffixes=[".weight"])
    writer.add_tensor(gguf_name, gguf.quantize(weights, kind), raw_dtype=kind)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
partial.rename(target)
