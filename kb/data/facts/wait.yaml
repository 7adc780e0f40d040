# Where the time of one request goes. Those named time.* were measured; diagnostics/speed/wait.py derives wait.*.
work.kind:
  type: choice
  choices: [agent, images, retrieval, chat]
  label: {en: Kind of work, zh: 任务类型}
time.engine_seconds:
  type: number
  unit: s
  label: {en: The engine's time for the request, zh: 引擎处理该请求的时间}
time.request_load_seconds:  # unlike time.load_seconds, never the start of a server
  type: number
  unit: s
  label: {en: The request's wait for loading, zh: 该请求等待加载的时间}
time.prompt_seconds:
  type: number
  unit: s
  label: {en: Time to read the prompt, zh: 处理提示词的时间}
time.answer_seconds:
  type: number
  unit: s
  label: {en: Time to generate the answer, zh: 生成回答的时间}
time.thinking_seconds:
  type: number
  unit: s
  label: {en: Time spent thinking, zh: 思考的时间}
time.image_seconds:
  type: number
  unit: s
  label: {en: Time to encode one image, zh: 编码一张图片的时间}
image.encoder_on_cpu:
  type: bool
  label: {en: The image encoder runs on the CPU, zh: 图像编码器在 CPU 上运行}
first_token.longest:  # in place of first_token.expected, for a wait whose prompt has no known length
  type: number
  unit: s
  label: {en: The longest first token that this work explains, zh: 这类任务能解释的最长首字延迟}
wait.seconds:
  type: number
  unit: s
  label: {en: "The wait that is accounted for", zh: 所分析的等待时间}
wait.loading:
  type: number
  unit: s
  label: {en: "Of the wait: loading", zh: 等待中用于加载的时间}
wait.images:
  type: number
  unit: s
  label: {en: "Of the wait: encoding images", zh: 等待中用于编码图片的时间}
wait.prompt:
  type: number
  unit: s
  label: {en: "Of the wait: the prompt", zh: 等待中用于处理提示词的时间}
wait.thinking:
  type: number
  unit: s
  label: {en: "Of the wait: thinking", zh: 等待中用于思考的时间}
wait.generation:
  type: number
  unit: s
  label: {en: "Of the wait: generation", zh: 等待中用于生成的时间}
wait.outside:
  type: number
  unit: s
  label: {en: "Of the wait: outside the engine", zh: 等待中花在引擎之外的时间}
wait.unexplained:
  type: number
  unit: s
  label: {en: "Of the wait: not explained", zh: 等待中无法解释的时间}
wait.expected:
  type: number
  unit: s
  label: {en: "The usual wait for this work", zh: 这类任务通常的等待时间}
wait.longest:
  type: number
  unit: s
  label: {en: "The longest wait that this work explains", zh: 这类任务能解释的最长等待时间}
wait.whole_answer:  # false: until the first token
  type: bool
  label: {en: The wait is for the whole answer, zh: 等待的是完整回答}
