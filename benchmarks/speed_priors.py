"""Where the fit starts. It is pulled back toward these values, and keeps those that no run can tell it."""

SECONDS_OVER_RATED = {  # 1.2 means that the work takes a fifth longer than the card's rating allows
    **dict.fromkeys(("weights.ggml.nvidia", "weights.ggml.apple", "weights.ggml.amd"), 1.2),
    **dict.fromkeys(("weights.server", "weights.lean", "weights.mlx", "weights.transformers"), 1.2),
    "weights.ggml.intel": 1.8,
    **dict.fromkeys(("cache.ggml", "cache.server", "cache.lean"), 1.3),
    "cache.transformers": 5,
    **dict.fromkeys(("attention.ggml", "attention.lean"), 1),
    "attention.server": 0.2,
    "attention.transformers": 5,
    **dict.fromkeys(("prompt.ggml", "prompt.server", "prompt.lean"), 1.6),
    "prompt.transformers": 2,
    "batch.compute.ggml": 4,
    "prompt.batch": 1.2,
    "speculation.read": 1.3,
    "ram.read": 1.15,
    # Over the PCIe link's rating. The last was measured with two and with eight layers offloaded from an H200.
    **dict.fromkeys(("ram.copy.ggml", "ram.copy.server", "ram.copy.lean"), 1.6),
    "ram.copy.transformers": 5.45,
    **dict.fromkeys(("batch.compute.server", "batch.compute.lean", "batch.compute.transformers"), 1.5),
}
OPERATIONS_PER_WEIGHT = {f"unpack.{vendor}": 3 for vendor in ("nvidia", "apple", "amd", "intel")}
MICROSECONDS = {
    **dict.fromkeys(("layer.ggml.nvidia", "layer.ggml.amd", "layer.server", "layer.lean"), 40),
    **dict.fromkeys(("layer.ggml.apple", "layer.ggml.intel"), 80),
    "layer.nvlink": 15,
    "layer.pcie": 40,
    "host.layer": 700,
    "ram.handover": 80,
    "ram.layer": 50,
    "speculation.layer": 60,
    "speculation.moe": 40,
    "batch.request.ggml": 400,
    **dict.fromkeys(("batch.request.server", "batch.request.transformers"), 30),
    "batch.request.lean": 200,
}
MILLISECONDS = {
    "token.server": 0.5,
    "speculation.token": 0.5,
    "sampling.llama.cpp": 0.2,  # for each 100,000 words of the vocabulary
    "sampling.ollama": 0.5,
    "weights.ggml.hbm": 0.2,  # for each GB
}
CORE_SECONDS_PER_GB = {"ram.unpack": 1 / 25}
CORE_SECONDS_PER_TERAFLOP = {"prompt.cpu": 12, "ram.attention": 40}
FACTORS = {
    **dict.fromkeys(("weights.server.packed", "weights.lean.packed", "weights.low_power", "weights.two_dies"), 1.1),
    **dict.fromkeys(("weights.transformers.packed", "weights.bitsandbytes", "weights.before_volta"), 1.3),
    **dict.fromkeys(("weights.other_vendor", "weights.before_marlin", "ram.pytorch"), 1.5),
    **{f"unpack.k_quant.{vendor}": 1.2 for vendor in ("nvidia", "apple", "amd", "intel")},
    **dict.fromkeys(("layer.ggml.moe", "layer.server.moe", "layer.mlx"), 1.5),
    **dict.fromkeys(("layer.extra_norms", "layer.linear_attention", "layer.other_vendor"), 1.4),
    **dict.fromkeys(("layer.ggml.hbm", "dated.layer.apple", "dated.layer.server"), 1.2),
    **dict.fromkeys(("unpack.under_4_bits", "unpack.before_m3", "unpack.without_dp4a"), 1.3),
    "prompt.m5": 0.4,
    "prompt.server.narrow": 0.65,
    **dict.fromkeys(("ram.two_sockets", "ram.layer.moe", "ram.handover.other_vendor"), 2),
    "ram.batch": 0.3,
    "ram.laptop": 1.25,
    "speculation.apple": 3,
    "weights.hbm": 1.05,
    "layer.half_layers": 0.6,
    "padding.server": 8,
    **dict.fromkeys(("dated.layer.ggml", "dated.token.server", "dated.attention", "dated.prompt"), 1.6),
    **dict.fromkeys(("host.w4a16", "host.w8a16", "host.bnb4", "host.server_cpu"), 1.4),
    **dict.fromkeys(("host.bnb8", "host.moe"), 5),
    **dict.fromkeys(("prompt.apple", "prompt.attention"), 1),
    **dict.fromkeys(("prompt.amd", "prompt.intel", "prompt.moe"), 2),
}
PRIORS: dict[str, float] = {
    **SECONDS_OVER_RATED,
    **OPERATIONS_PER_WEIGHT,
    **MICROSECONDS,
    **MILLISECONDS,
    **CORE_SECONDS_PER_GB,
    **CORE_SECONDS_PER_TERAFLOP,
    **FACTORS,
}
