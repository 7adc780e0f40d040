"""Decides what a figure measures, from its unit and the nearest subject.

Example:

    The GPU sits at 20% while the CPU is at 100%.

gives `gpu.util = 20` and `cpu.percent = 100`.
"""

from dataclasses import dataclass

from diagnostics.readers.prose.places import has, last_end, pattern
from diagnostics.readers.prose.quantities import Quantity
from kb.language.sentences import is_trial

REACH = 60  # characters between a subject and its figure
PAST = r"\b(?:was|were|worked) (?:fine|ok|good|fast)|used to|previously|以前|原来"
IDLE = r"\b(?:when|while|at) idle|idling|空闲时|待机"
NEVER = "(?!)"
IS = (
    r"[\s\"'`]*(?:(?:is|are|was|of|to|at|set|about|around|only"
    r"|=|:|~|设置?的?|开到?|调到|改|为|成|是|的|了|有|到)[\s\"'`]*){0,3}$"
)


@dataclass(frozen=True)
class Subject:
    fact: str  # empty if the subject only stops the figure from being read as another fact
    before: str = NEVER
    after: str = NEVER  # what follows the figure at once outranks what stands before it
    most: float = 1e9
    firm: bool = False  # it outranks a nearer subject, as in "the first token takes"


GPU, CPU = r"\bgpus?\b|\bcards?\b|\b[rg]tx \d{4}|显卡|独显", r"\bcpus?\b|processor|处理器"
MONITOR = r"(?:nvidia-smi|nvtop) ?(?:shows|says|reports|显示)"
VRAM = r"vram|gpu[- ]mem\w*|video memory|dedicated(?: gpu memory)?|显存"
RAM = r"(?<![a-z])ram\b|(?:system|host|unified) memory|ddr\d|内存|记忆体"
PROMPT = r"prompts?|inputs?|documents?|history|输入|提示词|文档"
OUTPUT = r"answers?|responses?|repl(?:y|ies)|outputs?|completions?|回答|回复|输出"
LIMIT = r"max(?:imum)?[_ -](?:new[_ -]|output[_ -])?tokens|num_predict|n_predict|最大(?:输出|生成)(?:长度)?"
CONTEXT = r"(?:context|ctx)(?:[_ -](?:size|length|window))?|max[_ -]model[_ -]len|上下文(?:长度|窗口|大小)?"
FIRST_TOKEN = (
    r"ttft|first[- ](?:token|word|chunk|byte|character|output)|prefill"
    r"|prompt processing|首字|首 ?个? ?token|第一个 ?(?:字|token)|首包|首响"
)
NOT_THE_NEXT = r"(?![ :=]*\d[\d.k ]*(?:token|$))"  # in "输入 2k 输出 500" each name goes with the figure after it
PROMPT_LENGTH = Subject(
    "request.prompt_tokens",
    rf"(?:{PROMPT})(?:[_ ]?(?:length|len|tokens|长度))?{IS}",
    rf"(?:of |long )?(?:{PROMPT}){NOT_THE_NEXT}|的(?:{PROMPT})",
)
OUTPUT_LENGTH = Subject(
    "request.output_tokens",
    rf"(?:{OUTPUT})(?:[_ ]?(?:length|len|tokens|长度))?{IS}",
    rf"(?:of |long )?(?:{OUTPUT}){NOT_THE_NEXT}|的(?:{OUTPUT})",
)
LENGTHS = (
    Subject("", r"up to $|beyond $|past $|localhost:$"),
    Subject("request.max_tokens", rf"(?:{LIMIT}){IS}"),
    Subject("context.size", rf"(?:{CONTEXT}){IS}", r"(?:of )?(?:context|ctx)|的?上下文"),
    PROMPT_LENGTH,
    OUTPUT_LENGTH,
)
SUBJECTS = {
    "percent": (
        Subject(
            "",
            rf"{VRAM}|{RAM}|memory(?: \w+)?|cache(?: \w+)?|disk|\bfans?\b|power|hit rate"
            r"|ollama ps|igpu|integrated\D*|uhd\D*|iris\D*|speed|显存\D*|缓存\D*|速度|风扇|集显\D*|核显\D*",
            rf"(?:of )?(?:the )?(?:{VRAM}|{RAM}|memory|slower|faster|disk|model|layers)|/|cpu/gpu",
        ),
        Subject(
            "cpu.process_percent",
            r"\bprocess\b|进程|(?:one|single) (?:cpu )?(?:core|thread)|\btop\b|单核|一个 ?(?:cpu ?)?核",
            r"(?:of |on )?(?:one|a single|a) (?:cpu )?core",
        ),
        Subject(
            "cpu.machine_percent",
            r"(?:all|every) (?:\w+ )?cores?|(?:total|overall) cpu|所有核|整机",
            r"(?:on|across) all (?:\w+ )?cores",
        ),
        Subject("cpu.percent", CPU, rf"(?:of |on )?(?:the |my )?(?:{CPU})(?! ?[:=]? ?\d)"),
        Subject(
            "gpu.util",
            rf"{GPU}|{MONITOR}|^\W*(?:util\w*|利用率|使用率)",
            rf"(?:{GPU})[- ](?:util|usage|load)|util|(?:on|of) the (?:{GPU})",
            100,
        ),
    ),
    "gb": (
        Subject(
            "",
            r"shared(?:(?!dedicated)\D){0,32}|共用\D*|共享\D*|\bfile\b|weights|swap|disk|cache|free|needs?|剩|空着|需要",
            r"(?:of )?(?:(?:vram|ram) )?(?:is )?(?:free|left|spare|available"
            r"|weights|shared|swap|ssd|disk|model|file|card|gpu\b(?![- ]mem))|的",
        ),
        Subject(
            "gpu.vram_used_gb",
            rf"(?:{VRAM})[- ]?(?:usage|use[d ]|in use|is at|sits|stays|then shows|shows|at|(?:只|已经?)?使?[占用])",
            rf"(?:of )?(?:the )?(?:{VRAM}) (?:is |are )?(?:used|in use)",
        ),
        Subject("vram", rf"(?:{VRAM}){IS}", rf"(?:of )?(?:{VRAM})"),
        Subject("ram.total_gb", rf"(?:{RAM}){IS}", rf"(?:of )?(?:{RAM})"),
    ),
    "watts": (
        Subject(
            "",
            rf"(?:{CPU})(?: ?(?:util\w*|利用率))?|psu|supply|电源|tdp|rated|\d ?w? ?(?:/|of|out of)(?: its| the)? ?$",
            r"psu|power supply|电源|tdp|charger",
        ),
        Subject(
            "gpu.power_limit_watts", r"\bcap(?:ped)?\b|limit\w*|限制|限到|上限|功耗墙", r"(?:power )?(?:cap|limit)"
        ),
        Subject("gpu.power_watts", rf"draw\w*|pull\w*|power|consum\w+|{GPU}|{MONITOR}|util\w*|利用率|功耗|功率"),
    ),
    "celsius": (
        Subject("", rf"(?:{CPU})(?: ?temp\w*| ?温度)?|room|ambient|室温"),
        Subject("gpu.temperature", rf"{GPU}|temp\w*|温度|\bhits?|reads|sits|reach\w*|climb\w*", most=125),
    ),
    "mhz": (
        Subject("", rf"(?:{CPU}|{RAM}|mem\w*|显存)(?: ?clocks?| ?频率)?", rf"mem|{RAM}"),
        Subject("gpu.clock_mhz", rf"{GPU}|clocks?|core|频率|stuck", r"core"),
    ),
    "cores": (
        Subject(
            "cpu.usable_cores",
            r"pinned|limit\w*|restrict\w*|quota|allocat\w*|given|cpuset|限制|分配|绑定|只给|只分",
            r"limit|quota",
        ),
        Subject(
            "", r"\b(?:us(?:es?|ing)|only|pegs?)\b|只用|占", r"(?:is |are )?(?:at|pegged|busy|maxed|gpu)|跑满|占|满"
        ),
        Subject("cpu.cores", "^"),
    ),
    "threads": (
        Subject("", r"cores?\W{0,3}$|核\W{0,2}$|client|send\w*", r"同时|并发|请求|at 100|is\b"),
        Subject("threads.count", r"\b(?:with|us\w+|set|to|starts?|runs?)\b|设|开|用"),
    ),
    "layers": (
        Subject("layers.total", r"\d ?(?:/|of|out of)(?: the| its)? ?$", firm=True),
        Subject(
            "layers.requested",
            r"offload\w*|\bput\b",
            r"(?:are )?(?:offloaded|(?:on|to) (?:the )?gpu)|[放在到]+ ?(?:gpu|显卡)",
        ),
    ),
    "beams": (Subject("sampling.beams", "^"),),
    "tokens": LENGTHS,
    "seconds": (
        Subject(
            "time.thinking_seconds",
            r"(?:\b(?:thinks|thought|thinking|reasons|reasoning)(?: (?:for|takes?|took|lasts?|time|alone|phase|is))+"
            r"|思考(?:过程|时间|阶段)?[ (]?(?:就|要|了|用[时了]|花了|耗时)*|先想)"
            r"[ :~]*(?:(?:about|around|over|nearly) )?$",
            r"(?:of )?(?:thinking|reasoning)\b(?! model)|to think|的?思考",
        ),
        Subject(
            "",
            r"(?:\b(?:after|first|every|for|another|within|idle|timeout"
            r"|keep.alive)(?: about| around| of)?|每隔?|前|过了?|超时\D*|运行|空闲) ?~?$",
            r"apart|later|ago|of (?:idle|inact|load|use|audio|video)"
            r"|idle|timeout|[之以]?后(?!才)|以?内|\+? ?(?:more|extra)",
        ),
        Subject(
            "first_token.seconds",
            rf"(?:{FIRST_TOKEN})(?:\D{{0,12}}after ?$)?|\breading (?:a|the|my) .{{0,24}} takes"
            r"|(?:回答|回复|输出|开始.?)之?前",
            rf"(?:before|until|till|to|for|of)(?: \w+){{0,3}} (?:{FIRST_TOKEN}"
            r"|start|begin|anything|any (?:text|token|output)|nothing|silence)|to read\b|ttft"
            r"|(?:左右|多)?后?才(?:开[始口]|[出有](?!结果|一段))"
            rf"|(?:on|with)(?: \w+){{1,5}} (?:before|until) the (?:{FIRST_TOKEN})"
            r"|before (?:every|each|any) (?:answer|reply|response)\b(?! (?:is|has|ends|finish|complet))",
            firm=True,
        ),
        Subject(
            "time.load_seconds",
            r"\bload(?:s|ing)\b|to load|load[ _](?:time|duration)|加载|启动(?!后)"
            r"|(?<!after )\b(?:start-?up|server start|switching models)\b|切换模型",
            r"(?:just )?to (?:load|come up|start up)",
            firm=True,
        ),
        Subject(
            "request.seconds",
            r"(?:\btak(?:es?|ing)|took|needs?|needed|\bwait\w*|latency|response time|耗时|用时"
            r"|需要|要|得|等|花了?|用了|跑了|(?:tokens?|words) in"
            r"|(?:生成|写)\D{0,4}\d+ ?个? ?(?:字|token))\D{0,14}(?:\d\S* ?\w* to )?$",
            r"(?:per|for (?:a|an|each|one)|an?|/) ?(?:\w+ )?(?:request|response|answer"
            r"|reply|query|call|prompt|question|image|page|sample)"
            r"|to (?:answer|respond|reply|generate)|才?(?:有|出)结果|for (?:about |just )?\d+ (?:new )?tokens",
        ),
    ),
    "": (
        *LENGTHS,
        Subject(
            "request.concurrency", rf"(?:concurrency|conc|并发[数量度]?){IS}", r"at the same time|at once|in parallel"
        ),
        Subject(
            "parallel.tensor", rf"(?:tensor[-_ ]{{1,2}}parallel\w*(?:[-_ ]size)?|\btp|张量并行[数度]?){IS}", most=64
        ),
        Subject(
            "parallel.pipeline", rf"(?:pipeline[-_ ]parallel\w*(?:[-_ ]size)?|\B-pp|流水线并行[数度]?){IS}", most=64
        ),
        Subject("threads.count", rf"(?:threads?|线程数?){IS}", most=1024),
        Subject("layers.requested", rf"(?:gpu[_ -]?layers|ngl|num_gpu|gpu ?层数){IS}"),
        Subject(
            "layers.on_gpu",
            after=r"/ ?\d+ layers|(?:of|out of)(?: the| its)? \d+ layers (?:are |were )?(?:on|offl|to|in|fit)",
        ),
        Subject("sampling.beams", rf"(?:beam[-_ ](?:width|size)|num_beams|best_of|beams|束宽){IS}", most=64),
        Subject("sampling.top_k", rf"top[-_ ]k{IS}"),
    ),
}
ONLY_ROUGHLY = r"^\W*(?:(?:about|around|roughly|only|just|at|like|只有|才|大概|大约|不到)\W*){1,2}$"


def words_before(figure: Quantity) -> str:
    """In "the load is low, about 20%" the subject stands in the clause before."""
    return (figure.lead if has(ONLY_ROUGHLY, figure.before) else figure.before)[-REACH:]


def subject_of(figure: Quantity) -> Subject | None:
    subjects = SUBJECTS.get(figure.unit, ())
    before = words_before(figure)
    after = figure.after.lstrip(" -")
    if figure.unit == "tokens" and has(r"input|prompt|output|generated|new|completion", figure.text):
        return PROMPT_LENGTH if has(r"input|prompt", figure.text) else OUTPUT_LENGTH
    named = {subject: end for subject in subjects if (end := last_end(subject.before, before)) >= 0}
    follows = next((subject for subject in subjects if pattern(subject.after).match(after)), None)
    nearest = follows or max(named, key=named.__getitem__, default=None)
    if nearest is None or nearest.firm or not nearest.fact:
        return nearest
    return next((subject for subject in named if subject.firm), nearest)


def measured_subject(figure: Quantity) -> Subject | None:
    """None for a figure that is not of the person's present setup at work."""
    subject = subject_of(figure)
    if subject is None or not subject.fact or figure.value > subject.most or not figure.is_measured:
        return None
    return None if is_trial([figure.clause]) or has(IDLE, figure.clause) or has(PAST, figure.before) else subject
