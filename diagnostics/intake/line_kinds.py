"""Tells from one line alone who wrote it: a person or a program."""

import re
from enum import Enum, auto

from diagnostics.case import Case
from kb.language.patterns import regex


class Kind(Enum):
    PROSE = auto()
    PASTED = auto()
    UNCLEAR = auto()


# How a log line begins. These are distinct enough to be found in the middle of a line too.
LOG_START = (
    r"\([\w ]{1,40} pid=\d+\)|\[?(?:INFO|WARNING|WARN|DEBUG|ERROR)(?:[:|\]]| +\d\d-\d\d | +\[)"
    r"|\[?\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d|\d+\.\d\d\.\d{3}\.\d{3} [IWED] |\[GIN\]|[IWE]\d{4} \d\d:"
    r"|(?:time|level|source|msg)=[\w\"]|(?:llama|llm|ggml|load|print|common)_\w{1,60}:|slot \w{1,20}: id"
    r"|(?:prompt )?eval time +=|(?:Engine \d+: )?Avg prompt throughput:|CtxLimit:"
)
OUTPUT = regex(
    rf"{LOG_START}|[|+][-=+ |]|[-=_*]{{5}}|[{{}}\]]|\"[^\"]{{1,80}}\" ?:|\[[\d:. ]{{5,20}}\]|\[rank\d"
    r"|# (?:HELP|TYPE|gpu|Idx) |\[transformers\] |(?:warning|error): |[IWED] \w+_\w+: |[IWED] (?:srv|slot) "
    r"|(?:vllm|sglang|llamacpp):[a-z]+_|tgi_[a-z]"
    r"|(?:[a-z]+_\w{1,60}|main|load|build|init|generate|sampler \w+):(?: |$)"
    r"|(?:srv|slot|cmn|que|res) +[\w()]+:"
    r"|(?:INFO|WARNING|DEBUG|ERROR) |Traceback \(|File \"|[\w.]{0,60}(?:Error|Warning): "
    r"|\S{1,300}\.py:\d+: |(?:total|load|(?:prompt )?eval) (?:duration|count|rate): |(?:total|sample|load) time +="
    r"|Device \d+: |GPU ?\d+: NVIDIA|\[(?:pip3?|conda)\] |(?:Decode|Prefill) batch[.,]|Output generated in \d"
    r"|Avg generation throughput: |(?:Mean|Median|P\d\d) (?:TTFT|TPOT|ITL|E2EL) |Vulnerability \w|Flags: +fpu"
    r"|[^:%]{0,80}:? *\d+% ?(?:\||Completed)|\w[^:]{0,60}?(?:   : |:     )"
    r"|(?:PyTorch version|Is debug build|Is CUDA available|Is XNNPACK available|CUDA used to build PyTorch"
    r"|ROCM used to build PyTorch|(?:GCC|Clang|CMake|Libc|cuDNN|Nvidia driver|\w+ runtime) version|Python platform) *:"
    r"|Setting `pad_token_id`|The attention mask (?:and|is not)|Some (?:parameters|weights|modules) (?:are|of) "
    r"|Special tokens have been|Device set to use|Hardware accelerator e\.g|You seem to be using the pipelines"
    r"|The following generation flags|Sliding Window Attention is|CUDA extension not|Llama\.generate: "
    r"|(?:Prompt|Generation): \d+ tokens, [\d.]+ tokens-per-sec$|Peak memory: [\d.]+ GB$"
    r"|(?:Trial \d+|Averages): +prompt_tps"
    r"|\[batch_generate\] |\[LM Studio\] |GPU\[\d+\]\s*:|GPU (?:HW )?(?:active|idle) \w+: |Current pressure level: "
    r"|GPU \d$|(?:(?:Dedicated|Shared) GPU memory|[专共][用享] GPU 内存|GPU (?:Memory|内存))(?:\t|  )"
    r"|(?:Shared GPU memory|[专共][用享] GPU 内存) [\d.,/]+ GB$|Physical location:\s|物理位置:\s"
)
PROGRAMS = (
    r"sudo|nohup|export|set|setx|docker|docker-compose|podman|kubectl|python[\d.]*|pip3?|uv|conda|torchrun|accelerate"
    r"|vllm|sglang|ollama|lmdeploy|uvicorn|gunicorn|curl|git|cmake|make|cd|nvidia-smi|taskset|numactl|systemctl|koboldcpp"
)
SOURCE = regex(
    r"(?:\([\w.-]+\) )?(?:\$ |[\w.-]+@[\w.-]+[: ]|\[[\w.-]+@|PS [A-Z]:|[A-Z]:\\|>>> |\$env:)"  # a prompt
    r"|[.~]{0,2}[/\\]\w"  # a path
    r"|(?:- )?[\"']?(?:--?[a-zA-Z][\w-]*+(?:[ =\"']|$)|[A-Z][A-Z0-9_]++=)"  # a flag or a variable
    r"|(?:import [\w.]++(?:$|,| as )|from [\w.]++ import |(?:async )?def \w+\(|class \w+[(:])"
    r"|@[\w.]+(?:\(|$)|return\b|await "
    r"|(?:async )?(?:if|elif|else|for|while|with|try|except|finally)\b.{0,200}:$"
    r"|[A-Za-z_][\w.]*+(?:\[[^\]]{1,60}\])?(?:, ?\w++){0,4}(?:: [\w\[\]]++)? ?[-+]?= ?\S"
    r"|[a-zA-Z_][\w.]*+\((?:.*[),]$|$)|\)"
    r"|(?:FROM|PARAMETER|TEMPLATE|SYSTEM|ADAPTER|RUN|ENV|CMD|ENTRYPOINT) |\[(?:Unit|Service|Install)\]"
    r"|(?:services|image|command|environment|volumes|ports|deploy|cpuset|cpus|runtime|args|apiVersion|kind|spec):"
)
COMMAND = regex(
    rf"(?:{PROGRAMS}|llama-\w+|text-generation-launcher)(?:\.exe|\.py)?"
    r"(?:$| (?:[-^`\\]|\S*[=/\\]|\S+\.py)|.{0,200} --?[a-z]"
    r"| (?:serve|run|ps|bench|install|compose|list|launch|pull|docker|dmon|topo)\b)"
)
COLUMNS = regex(r"(?:\S++(?: \S++){0,3}+(?<![.?!,])  ++){2}\S+(?: \S+)?(?:  |$)")
PACKAGE = regex(r"[A-Za-z][\w.-]{0,60}+(?:==| {2,})\d+\.\d\S*(?: +\S+){0,2}$")
QUOTED = regex(r"\"[^\"]*+\"|(?<!\w)'[^']*+'| #.*")
SENTENCE_WORD = regex(
    r"(?<![\w./\\=-])(?:i|i'm|i've|my|me|we|our|why|but|only|slow|slower|slowly|gives|gets|takes|shows|says|thanks|the)"
    r"(?![\w/\\=(-]|\.\w| =| in |[,:] ?\w+ in )|\?(?: |$)|(?<![/\\=\u3400-\u9fff])[\u3400-\u9fff]++(?![/\\])"
    r"|\d ?(?:t|tk|tok|tokens?)/s|(?: [a-z]{2,12}){3}.{0,200}\w\.$",
    re.IGNORECASE,
)
SETUP_WORD = regex(
    r"(?i)\b(?:[rg]tx ?\d|[1-5]0[5-9]0|[ahv]100|t4|\d+b\b|qwen|llama ?\d|tps\b|(?:gpu|model|engine|os|speed)\s?:)"
)
OWN_WORD = regex(
    r"(?i)(?<![\w./-])(?:i|my|slow\w*|[cg]pu|vram|ram|tokens?|ttft|ollama|vllm|llama.cpp|windows|ubuntu)(?![\w/-])"
    r"|\d ?(?:t|tk|tok)/s|[\u3400-\u9fff]"
)
FIELD_NAMES = "|".join(name for name in Case.model_fields if name not in ("command", "code", "log", "model"))
TYPED_FIELD = regex(rf"(?:{FIELD_NAMES}) ?(?::|=[^()]*[^(),]$)")
LOOKED_AT = 400  # characters of a line


def kind_of(line: str) -> Kind:
    start = line.lstrip()[:LOOKED_AT]
    if TYPED_FIELD.match(start):
        return Kind.PROSE
    if OUTPUT.match(start) or PACKAGE.match(start):
        return Kind.PASTED
    if start.startswith("#"):  # a comment or a heading
        return Kind.UNCLEAR
    if SOURCE.match(start) or COMMAND.match(start) or COLUMNS.match(start):
        return Kind.PROSE if is_sentence(QUOTED.sub("", start).partition('"')[0]) else Kind.PASTED
    return Kind.PROSE if is_sentence(start) or SETUP_WORD.search(start) else Kind.UNCLEAR


def is_about_setup(line: str) -> bool:
    start = line[:LOOKED_AT]
    return bool(SETUP_WORD.search(start) or OWN_WORD.search(start) or TYPED_FIELD.match(start))


def is_sentence(text: str) -> bool:
    return SENTENCE_WORD.search(text) is not None
