"""One definite way of running a model: the machine, the model, the engine with its settings, and the workload."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from kb.catalogue import Format, Gpu, Model

# "server" is vLLM and its kind; "lean" is a single-user runtime such as ExLlama, MLC or MLX.
Runtime = Literal["llama.cpp", "ollama", "server", "transformers", "lean"]
GGML: tuple[Runtime, ...] = ("llama.cpp", "ollama")
# How well the RAM's bandwidth is known: from its speed and channels, from the CPU or the type alone, or not at all.
Certainty = Literal["stated", "partial", "unknown"]
# A separate small model, the model's own prediction layers, a trained extra head, or lookups in the text so far.
Method = Literal["draft", "mtp", "eagle", "ngram", "unknown"]

GIB = 2**30
ALL_LAYERS = 999


@dataclass(frozen=True, slots=True)
class Workload:
    prompt_tokens: float = 50
    output_tokens: float = 256
    concurrency: float = 1
    context: float = 0  # that one request needs, where the person says so

    @property
    def depth(self) -> float:
        """The context halfway through the answer."""
        return self.prompt_tokens + self.output_tokens / 2

    @property
    def needed(self) -> float:
        """Tokens that one request must have room for."""
        return self.context or self.prompt_tokens + self.output_tokens


@dataclass(frozen=True, slots=True)
class Host:
    """The CPU and its RAM. The defaults are a desktop between DDR4 and DDR5."""

    bandwidth_gb_s: float = 76  # rated, over all channels and sockets
    cores: float = 8  # no more than the process may use
    usable_cores: float | None = None  # where a quota or pinning may leave it fewer than the machine has
    sockets: int = 1
    channels: int | None = None
    ram_gb: float | None = None
    certainty: Certainty = "unknown"
    pcie_gb_s: float = 24  # rated, to one card


@dataclass(frozen=True, slots=True)
class Speculation:
    method: Method = "unknown"
    tokens: int = 3  # drafted for each step
    acceptance: float | None = None  # the share of drafted tokens that is kept; None takes the method's usual one
    draft_gb: float = 0.6  # of a separate model
    draft_layers: int = 24


@dataclass(frozen=True, slots=True)
class Settings:
    """Each field stands for an option of the engine. None leaves the choice to the engine."""

    use_gpu: bool = True  # False: no device is visible, or the build has no GPU support
    gpu_layers: float | None = None  # -ngl, num_gpu
    cpu_moe_layers: float = 0  # --n-cpu-moe; --cpu-moe is ALL_LAYERS
    cpu_ffn_layers: float = 0  # --n-cpu-ffn
    split: tuple[float, ...] = ()  # --tensor-split. Without it, each card is filled in proportion to its free memory
    offload_gb: float = 0  # --cpu-offload-gb, for each card
    auto_fit: bool = False  # --fit, Ollama's own placement, device_map="auto"
    fit_margin_gb: float = 1  # --fit-target
    memory_share: float = 0.92  # --gpu-memory-utilization
    context: float | None = None  # llama.cpp's -c is for all slots together; elsewhere it is for one request
    slots: int | None = None  # -np, OLLAMA_NUM_PARALLEL, --max-num-seqs
    shared_cache: bool = False  # --kv-unified, which is also on while `slots` is None
    cache_on_gpu: bool = True
    full_window: bool = False  # --swa-full: layers that see only a window keep a cache of the whole context too
    key_type: str = "f16"
    value_type: str = "f16"
    flash_attention: bool = True
    prompt_batch: int = 512  # -ub, num_batch
    prompts_on_gpu: bool = True  # --op-offload: weights in RAM are copied to the card to read a prompt
    threads: float | None = None
    speculation: Speculation | None = None

    @property
    def by_hand(self) -> bool:
        """A number of layers, a split or any rule for tensors turns the automatic placement off."""
        return bool(self.gpu_layers is not None or self.cpu_moe_layers or self.cpu_ffn_layers or self.split)


@dataclass(frozen=True, slots=True)
class Build:
    """What this version of the engine does on this system, whatever its settings."""

    dated: bool = False  # from before its decode loop was tuned
    has_marlin: bool = True  # a server with fast kernels for every 4-bit format
    compiled: bool = False  # transformers replays each step as a graph, so its host loop sets no pace
    has_fit: bool = True  # llama.cpp's --fit. Such builds also give the card the output layer first
    one_slot: bool = False  # Ollama serves this model's architecture one request at a time
    spills: bool = False  # the driver puts what does not fit in system RAM, as on Windows


class Offload(NamedTuple):
    """The share of each kind of weights that is in system RAM. A layer takes its experts and feed-forward with it."""

    layers: float = 0
    feed_forward: float = 0
    experts: float = 0
    head: float = 0

    def __bool__(self) -> bool:
        return any(self)


ALL_IN_RAM = Offload(1, 1, 1, 1)


@dataclass(frozen=True, slots=True)
class Setup:
    gpu: Gpu | None  # None runs on the CPU
    model: Model
    format: Format
    runtime: Runtime
    workload: Workload = Workload()
    settings: Settings = Settings()
    host: Host = Host()
    build: Build = Build()
    cards: int = 1
    tensor_parallel: int = 1  # cards that work at once; the others take turns
    card_sizes: tuple[float, ...] = ()  # in GiB, where the cards differ; `gpu` is then their mean
    taken_gb: float = 0  # VRAM that other programs hold
    size_factor: float = 1  # the model's file over the size that its format suggests
    doubt: float = 1  # a factor on the range, for a guessed shape or an unlisted card
    seen: Offload | None = None  # the placement that a log or the agent showed. It outranks the settings

    def with_settings(self, **changes: Any) -> "Setup":
        """After a restart with these settings, when the placement that was seen no longer holds."""
        return replace(self, settings=replace(self.settings, **changes), seen=None)

    @property
    def card(self) -> Gpu | None:
        """The GPU that the engine can use."""
        return self.gpu if self.settings.use_gpu else None
