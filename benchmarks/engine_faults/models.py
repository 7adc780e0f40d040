"""Writes models with real shapes and random weights. They are as fast as the real ones, and need no download.

Only plain words have a row in the output layer, so an answer never ends early and is always valid UTF-8.
GGUF needs the package gguf. The other format needs torch, safetensors and transformers.
"""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

HEAD_SIZE = 128
PLAIN_WORD = re.compile("Ġ[a-z]{3,}")
POOL_BLOCKS = 800_000  # as many as the largest tensor of experts has

Vocabulary = dict[str, Any]


@dataclass(frozen=True)
class Shape:
    architecture: str
    layers: int
    width: int
    ffn: int  # of one expert, in a mixture
    heads: int
    kv_heads: int
    context: int
    vocabulary: int
    experts: int = 0
    active_experts: int = 0
    tied: bool = False

    def tiny(self) -> "Shape":
        return replace(self, layers=2, width=256, ffn=256, heads=2, kv_heads=2, experts=min(self.experts, 16))


# From each model's config.json.
LLAMA_8B = "Meta-Llama-3.1-8B-Instruct-Q4_K_M.gguf"
QWEN_14B = "Qwen3-14B-Q4_K_M.gguf"
QWEN_32B = "Qwen3-32B-Q4_K_M.gguf"
QWEN_MOE = "Qwen3-30B-A3B-Q4_K_M.gguf"
QWEN_SMALL = "Qwen2.5-1.5B-Instruct"
QWEN_3B = "Qwen2.5-3B-Instruct"
QWEN_7B = "Qwen2.5-7B-Instruct"
QWEN_LARGE = "Qwen2.5-14B-Instruct"
SHAPES = {
    LLAMA_8B: Shape("llama", 32, 4096, 14336, 32, 8, 131072, 128256),
    QWEN_14B: Shape("qwen3", 40, 5120, 17408, 40, 8, 40960, 151936),
    QWEN_32B: Shape("qwen3", 64, 5120, 25600, 64, 8, 40960, 151936),
    QWEN_MOE: Shape("qwen3moe", 48, 2048, 768, 32, 4, 40960, 151936, experts=128, active_experts=8),
    QWEN_SMALL: Shape("qwen2", 28, 1536, 8960, 12, 2, 32768, 151936, tied=True),
    QWEN_3B: Shape("qwen2", 36, 2048, 11008, 16, 2, 32768, 151936, tied=True),
    QWEN_7B: Shape("qwen2", 28, 3584, 18944, 28, 4, 32768, 152064),
    QWEN_LARGE: Shape("qwen2", 48, 5120, 13824, 40, 8, 32768, 152064),
}
# The chat template, and the ids of the first and the last token.
FAMILIES = {
    "llama-bpe": ("meta-llama-Llama-3.1-8B-Instruct", 128000, 128009),
    "qwen2": ("Qwen-Qwen2.5-7B-Instruct", 151643, 151645),
}


def read_vocabulary(folder: Path, family: str) -> Vocabulary:
    """From the folder `models` of llama.cpp's source. Reading takes seconds, so the result is kept beside it."""
    kept = folder / f"{family}.json"
    if not kept.exists():
        import gguf

        fields = gguf.GGUFReader(folder / f"ggml-vocab-{family}.gguf").fields
        found = {key: fields[f"tokenizer.ggml.{key}"].contents() for key in ("tokens", "token_type", "merges")}
        found["template"] = (folder / "templates" / f"{FAMILIES[family][0]}.jinja").read_text("utf-8")
        kept.write_text(json.dumps(found, ensure_ascii=False), "utf-8")
    return json.loads(kept.read_bytes())


def silent_rows(vocabulary: Vocabulary, size: int) -> np.ndarray:
    silent = np.ones(size, bool)
    silent[[row for row, token in enumerate(vocabulary["tokens"]) if PLAIN_WORD.fullmatch(token)]] = False
    return silent


def gguf_tensors(shape: Shape) -> Iterator[tuple[str, tuple[int, ...], str]]:
    """Each tensor's name, dimensions and type, with the types that llama.cpp chooses for Q4_K_M."""
    width, queries, keys = shape.width, shape.heads * HEAD_SIZE, shape.kv_heads * HEAD_SIZE
    yield "token_embd", (shape.vocabulary, width), "Q4_K"
    yield "output_norm", (width,), "F32"
    yield "output", (shape.vocabulary, width), "Q6_K"
    eighth = shape.layers // 8
    for layer in range(shape.layers):
        more_bits = layer < eighth or layer >= 7 * shape.layers // 8 or (layer - eighth) % 3 == 2
        sensitive = "Q6_K" if more_bits else "Q4_K"
        block = f"blk.{layer}."
        yield block + "attn_norm", (width,), "F32"
        yield block + "attn_q", (queries, width), "Q4_K"
        yield block + "attn_k", (keys, width), "Q4_K"
        yield block + "attn_v", (keys, width), sensitive
        yield block + "attn_output", (width, queries), "Q4_K"
        if shape.architecture.startswith("qwen3"):
            yield block + "attn_q_norm", (HEAD_SIZE,), "F32"
            yield block + "attn_k_norm", (HEAD_SIZE,), "F32"
        yield block + "ffn_norm", (width,), "F32"
        stack, suffix = ((shape.experts,), "_exps") if shape.experts else ((), "")
        if shape.experts:
            yield block + "ffn_gate_inp", (shape.experts, width), "F32"
        yield f"{block}ffn_gate{suffix}", (*stack, shape.ffn, width), "Q4_K"
        yield f"{block}ffn_up{suffix}", (*stack, shape.ffn, width), "Q4_K"
        yield f"{block}ffn_down{suffix}", (*stack, width, shape.ffn), sensitive


def random_blocks(kind: str, count: int, random: np.random.Generator) -> np.ndarray:
    """Blocks of 256 weights, as 16-bit words. Their scales give a mean near 0 and a deviation near 0.02."""
    words = {"Q4_K": 72, "Q6_K": 105}[kind]
    blocks = random.integers(0, 2**16, (count, words), np.uint16).view(np.float16)
    if kind == "Q4_K":
        blocks[:, 0], blocks[:, 1] = 7e-5, 7.5 * 7e-5
    else:
        blocks[:, -1] = 1.5e-5
    return blocks


def describe_gguf(writer: Any, name: str, shape: Shape, family: str, vocabulary: Vocabulary) -> None:
    import gguf

    writer.add_name(name.removesuffix("-Q4_K_M.gguf").replace("-", " "))
    writer.add_size_label(re.findall(r"\d+B(?:-A\d+B)?", name)[0])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_K_M)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(shape.layers)
    writer.add_context_length(shape.context)
    writer.add_embedding_length(shape.width)
    writer.add_feed_forward_length(shape.ffn * (shape.active_experts or 1))
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.kv_heads)
    writer.add_key_length(HEAD_SIZE)
    writer.add_value_length(HEAD_SIZE)
    writer.add_rope_freq_base(5e5 if shape.architecture == "llama" else 1e6)
    writer.add_layer_norm_rms_eps(1e-5)
    if shape.experts:
        writer.add_expert_count(shape.experts)
        writer.add_expert_used_count(shape.active_experts)
        writer.add_expert_feed_forward_length(shape.ffn)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(family)
    writer.add_token_list(vocabulary["tokens"])
    writer.add_token_types(vocabulary["token_type"])
    writer.add_token_merges(vocabulary["merges"])
    writer.add_bos_token_id(FAMILIES[family][1])
    writer.add_eos_token_id(FAMILIES[family][2])
    writer.add_chat_template(vocabulary["template"])


def write_gguf(path: Path, shape: Shape, vocabularies: Path) -> None:
    """Tensors are slices of one pool of random blocks, so that writing is as fast as the disk."""
    import gguf

    family = "llama-bpe" if shape.architecture == "llama" else "qwen2"
    vocabulary, random = read_vocabulary(vocabularies, family), np.random.default_rng(0)
    pools = {kind: random_blocks(kind, POOL_BLOCKS, random) for kind in ("Q4_K", "Q6_K")}

    def weights(name: str, dimensions: tuple[int, ...], kind: str) -> np.ndarray:
        if kind == "F32":
            return np.full(dimensions, 1 if name.endswith("norm") else random.normal(0, 0.02, dimensions), np.float32)
        pool, count = pools[kind], int(np.prod(dimensions)) // 256
        if name == "output" or count > len(pool):
            blocks = np.resize(pool, (count, pool.shape[1]))
        else:
            blocks = pool[random.integers(len(pool) - count + 1) :][:count]
        if name == "output":
            blocks.reshape(shape.vocabulary, -1, pool.shape[1])[silent_rows(vocabulary, shape.vocabulary), :, -1] = 0
        return blocks.view(np.uint8).reshape(*dimensions[:-1], -1)

    writer = gguf.GGUFWriter(path, shape.architecture)
    describe_gguf(writer, path.name, shape, family, vocabulary)
    for name, dimensions, kind in gguf_tensors(shape):
        ggml_type = gguf.GGMLQuantizationType[kind]
        size = int(np.prod(gguf.quant_shape_to_byte_shape(dimensions, ggml_type)))
        writer.add_tensor_info(f"{name}.weight", dimensions, np.dtype(np.float32), size, ggml_type)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for tensor in gguf_tensors(shape):
        writer.write_tensor_data(weights(*tensor))
    writer.close()


def write_safetensors(folder: Path, shape: Shape, vocabularies: Path) -> None:
    import torch
    from safetensors.torch import save_file
    from transformers import Qwen2Config, Qwen2ForCausalLM, Qwen2Tokenizer

    vocabulary, (_, first, last) = read_vocabulary(vocabularies, "qwen2"), FAMILIES["qwen2"]
    Qwen2Tokenizer(
        vocab={token: row for row, token in enumerate(vocabulary["tokens"][: last + 1])},
        merges=[tuple(merge.split(" ")) for merge in vocabulary["merges"]],
        eos_token="<|im_end|>",
        extra_special_tokens=["<|im_start|>"],
        chat_template=vocabulary["template"],
    ).save_pretrained(folder)
    config = Qwen2Config(
        architectures=["Qwen2ForCausalLM"],
        dtype="bfloat16",
        num_hidden_layers=shape.layers,
        hidden_size=shape.width,
        intermediate_size=shape.ffn,
        num_attention_heads=shape.heads,
        num_key_value_heads=shape.kv_heads,
        max_position_embeddings=shape.context,
        vocab_size=shape.vocabulary,
        tie_word_embeddings=shape.tied,
        bos_token_id=first,
        eos_token_id=last,
    )
    config.save_pretrained(folder)
    with torch.device("meta"):
        parameters = dict(Qwen2ForCausalLM(config).named_parameters())
    pool = torch.randn(2**24 + 1).mul(0.02).bfloat16()  # an odd length, so that rows differ
    tensors = {}
    for name, parameter in parameters.items():
        repeated = torch.cat([pool[: parameter.numel()]] * (parameter.numel() // len(pool) + 1))
        tensor = repeated[: parameter.numel()].reshape(parameter.shape).clone()
        tensors[name] = tensor.fill_(1) if "norm" in name else tensor
    output = tensors["model.embed_tokens.weight" if shape.tied else "lm_head.weight"]
    output[torch.from_numpy(silent_rows(vocabulary, shape.vocabulary))] = 0
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vocabularies", type=Path, help="the folder `models` of llama.cpp's source")
    parser.add_argument("folder", type=Path, help="where the models go")
    parser.add_argument("names", nargs="+", choices=SHAPES, metavar="MODEL", help=", ".join(SHAPES))
    parser.add_argument("--tiny", action="store_true", help="two narrow layers, to rehearse on a CPU")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.names:
        write = write_gguf if name.endswith(".gguf") else write_safetensors
        write(options.folder / name, SHAPES[name].tiny() if options.tiny else SHAPES[name], options.vocabularies)


if __name__ == "__main__":
    main()
