"""Reads Python, wherever it stands in a paste. It is parsed and never run.

Example:

    model = AutoModelForCausalLM.from_pretrained("Qwen/Qwen3-8B")

gives `engine = "transformers"` and `model.name = "Qwen/Qwen3-8B"`.
"""

import re
from collections.abc import Iterator

from diagnostics.readers.python import engines, hugging_face, mentions, web_handlers
from diagnostics.readers.python.calls import Code
from diagnostics.readers.python.source_lines import Quoter
from diagnostics.readers.python.statements import statements
from kb.language.evidence import Reading
from kb.language.patterns import regex

TRAINING = regex(r"Trainer\(|TrainingArguments\(|trainer\.train\(|\.backward\(")


def read(text: str) -> Iterator[Reading]:
    code, quoter = Code(statements(text)), Quoter(text)
    if TRAINING.search(code.source) and not any(call.method in ("generate", "chat") for call in code.calls):
        # How a model was loaded for training says nothing of how it is served.
        yield from (reading for reading in hugging_face.adapters(code, quoter) if reading.fact == "lora.used")
        return
    if code.statements:
        yield from _engine(code, quoter)
        yield from engines.read_requests(code, quoter)
        yield from web_handlers.read(code, quoter)
    yield from mentions.read(text, code)


def _engine(code: Code, quoter: Quoter) -> Iterator[Reading]:
    for call in code.calls:
        if program := engines.program_of(call):
            yield quoter.of(call, "engine", program.engine)
            yield quoter.of(call, "engine.name", program.name)
            yield from engines.read_engine(call, program, quoter)
            return
    for call in code.of_kind("from_pretrained", "pipeline", "adapter", "BitsAndBytesConfig")[:1]:
        if other := re.search(r"(?:from|import) (lmdeploy|ctransformers)", code.source):
            yield quoter.of(call, "engine", "other")
            yield quoter.of(call, "engine.name", other[1])
            return
        yield quoter.of(call, "engine", "transformers")
    yield from hugging_face.read(code, quoter)
