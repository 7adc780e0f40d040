"""The programs that we know: how each is started, and how it spells its flags.

Example:

    koboldcpp --model a.gguf --gpulayers 20

gives `engine = "llama.cpp"` and `flag:--n-gpu-layers = "20"`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from kb.language.patterns import regex


def _spellings(table: str) -> dict[str, str]:
    """Each group is a flag's canonical name, then its other spellings."""
    return {other: name for name, *others in map(str.split, table.split(",")) for other in others}


@dataclass(frozen=True, eq=False)
class Program:
    name: str
    engine: str
    command: str  # a pattern for the name of its executable, or of its Python module
    verbs: tuple[str, ...] = ()  # one of these follows a bare executable
    image: str = r"(?!)"
    spellings: Mapping[str, str] = field(default_factory=dict)
    takes_model: bool = False  # as a positional argument
    translates: bool = False  # it renames its engine's flags, and has only those in `spellings`

    def canonical(self, spelling: str) -> str:
        """The long name with dashes, for a flag or a keyword in any spelling."""
        if spelling in self.spellings:
            return self.spellings[spelling]
        if re.fullmatch(r"-[A-Za-z0-9]{1,6}", spelling):
            return spelling
        dashed = "--" + spelling.lstrip("-").replace("_", "-").lower()
        return self.spellings.get(dashed, dashed)

    def spelling(self, flag: str) -> str | None:
        """How to write a canonical flag for this program; None if it has no such flag."""
        if not self.translates:
            return flag
        return next((own for own, name in self.spellings.items() if name == flag), None)


VLLM = Program(
    "vllm",
    "vllm",
    r"vllm|vllm\.entrypoints\.(?:openai\.)?api_server|fastchat\.serve\.vllm_worker",
    verbs=("serve",),
    image=r"vllm",
    takes_model=True,
    spellings=_spellings(
        """--tensor-parallel-size -tp --tp --tensor-parallel, --pipeline-parallel-size -pp, --quantization -q,
        --data-parallel-size -dp, --enable-expert-parallel -ep, --speculative-config -sc, --compilation-config -cc,
        --attention-config -ac, --optimization-level -O, --model --model-tag --model-path"""
    ),
)
LLAMA_CPP = Program(
    "llama.cpp",
    "llama.cpp",
    r"llama(?:-(?:server|cli|completion|run|(?:batched-|sweep-)?bench|mtmd-cli|speculative))?"
    r"|main|server|[\w.-]*llamafile",
    verbs=("serve", "server", "cli", "client", "completion", "complete", "bench", "batched-bench"),
    image=r"llama[._-]?cpp(?![_-]python)",
    spellings=_spellings(
        """--model -m, --n-gpu-layers -ngl --gpu-layers --ngl, --ctx-size -c --n-ctx, --threads -t, --threads-batch -tb,
        --batch-size -b, --ubatch-size -ub, --flash-attn -fa, --cache-type-k -ctk, --cache-type-v -ctv,
        --no-kv-offload -nkvo, --kv-offload -kvo, --parallel -np --n-parallel, --n-predict -n --predict, --device -dev,
        --override-tensor -ot, --cpu-moe -cmoe, --n-cpu-moe -ncmoe, --split-mode -sm, --tensor-split -ts, --prompt -p,
        --main-gpu -mg, --fit -fit, --fit-target -fitt, --fit-ctx -fitc, --hf-repo -hf -hfr, --hf-file -hff, --seed -s,
        --model-url -mu, --model-draft -md --spec-draft-model, --hf-repo-draft -hfd -hfrd --spec-draft-hf, --file -f,
        --n-gpu-layers-draft -ngld --gpu-layers-draft --spec-draft-ngl, --cont-batching -cb, --no-cont-batching -nocb,
        --kv-unified -kvu, --cache-ram -cram, --json-schema -j, --json-schema-file -jf, --verbose -v --log-verbose,
        --verbosity -lv --log-verbosity, --alias -a, --cpu-mask -C, --cpu-range -Cr, --mmproj -mm, --interactive -i,
        --conversation -cnv, --escape -e, --ctx-checkpoints -ctxcp --swa-checkpoints, --backend-sampling -bs,
        --n-cpu-ffn -ncffn"""
    ),
)
LLAMA_CPP_PYTHON = Program(
    "llama-cpp-python",
    "llama.cpp",
    r"llama_cpp\.server",
    image=r"llama[_-]cpp[_-]python",
    translates=True,
    spellings=_spellings(
        """--model --model --model-path, --n-gpu-layers --n-gpu-layers, --ctx-size --n-ctx, --threads --n-threads,
        --threads-batch --n-threads-batch, --batch-size --n-batch, --ubatch-size --n-ubatch, --flash-attn --flash-attn,
        --kv-offload --offload-kqv, --main-gpu --main-gpu, --tensor-split --tensor-split, --lora --lora-path,
        --mlock --use-mlock, --mmap --use-mmap, --logits-all --logits-all, --hf-repo --hf-model-repo-id --repo-id,
        --hf-file --filename"""
    ),
)
KOBOLDCPP = Program(
    "koboldcpp",
    "llama.cpp",
    r"koboldcpp[\w.-]*",
    image=r"koboldcpp",
    takes_model=True,
    translates=True,
    spellings=_spellings(
        """--model --model --model-param -m, --n-gpu-layers --gpulayers --gpu-layers -ngl, --ctx-size --contextsize -c,
        --threads --threads -t, --flash-attn --flashattention -fa, --no-flash-attn --noflashattention,
        --no-kv-offload --lowvram -nkvo, --n-cpu-moe --moecpu -ncmoe, --override-tensor --overridetensors -ot,
        --tensor-split --tensor-split -ts, --main-gpu --maingpu -mg, --batch-size --blasbatchsize --batchsize -b,
        --model-draft --draftmodel -md, --mlock --usemlock, --usecuda --usecuda --usecublas --usehipblas"""
    ),
)
OLLAMA = Program("ollama", "ollama", r"ollama", ("serve", "run", "start"), r"(?:^|/)ollama(?::|$)", takes_model=True)
SGLANG = Program(
    "sglang",
    "sglang",
    r"sglang|sglang\.launch_server",
    verbs=("serve",),
    image=r"sglang",
    takes_model=True,
    spellings=_spellings(
        """--model-path --model, --tensor-parallel-size --tp --tp-size, --pipeline-parallel-size --pp --pp-size,
        --data-parallel-size --dp --dp-size, --expert-parallel-size --ep --ep-size"""
    ),
)
TGI = Program(
    "tgi", "tgi", r"text-generation-launcher", image=r"text-generation-inference", spellings=_spellings("--port -p")
)
LMDEPLOY = Program("lmdeploy", "other", r"lmdeploy", ("serve", "chat"), r"lmdeploy", takes_model=True)
TRANSFORMERS = Program("transformers", "transformers", r"transformers", ("serve",), takes_model=True)

PROGRAMS = {
    program.name: program
    for program in (VLLM, LLAMA_CPP, LLAMA_CPP_PYTHON, KOBOLDCPP, OLLAMA, SGLANG, TGI, LMDEPLOY, TRANSFORMERS)
}
UNKNOWN = Program("", "", r"(?!)")
COMMAND = regex("|".join(f"({program.command})" for program in PROGRAMS.values()), re.ASCII)


def executable_name(path: str) -> str:
    module = path.replace("\\", "/").removesuffix(".py").replace("/entrypoints/", ".entrypoints.")
    return module.replace(".openai/", ".openai.").rpartition("/")[2].lower().removesuffix(".exe")


def program_called(name: str) -> Program | None:
    found = COMMAND.fullmatch(name[:100])
    return list(PROGRAMS.values())[(found.lastindex or 1) - 1] if found else None


def program_in_image(image: str) -> Program | None:
    return next((program for program in PROGRAMS.values() if re.search(program.image, image.lower())), None)
