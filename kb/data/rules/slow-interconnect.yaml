id: slow-interconnect
title:
  en: Traffic between the GPUs takes the time
  zh: 时间花在了 GPU 之间的通信上
why:
  en: Tensor parallelism synchronises the cards twice in every layer. Over PCIe, or with a small model, that costs
    more than the extra cards give.
  zh: 张量并行每一层都要在显卡之间同步两次。走 PCIe 或模型较小时，同步的开销会超过多卡带来的收益。
hurts: [generation, throughput, first-token]
how_common: {any: uncommon}
slowdown: [1.15, 6]
signs:
  - when: gpu.count <= 1 and not surely(parallel.tensor > 1 or pattern.more_gpus_slower or said("multi
      node|distributed|rpc|多机|分布式|各一张"))
    weight: rules-out
    say:
      en: There is only one GPU.
      zh: 只有一张 GPU。
  - when: pattern.more_gpus_slower and not surely((engine in ["llama.cpp", "ollama"] or parallel.pipeline > 1 or
      said("pipeline parallel*|流水线并行") or not surely(parallel.tensor > 1 or symptom.throughput or said("tensor
      parallel*|tp|张量并行"))) and not known(speed.times_slower) and not surely(speed.fell) and said("<no_gain>|not go
      up"))
    weight: strong
    group: split
    say:
      en: More GPUs are no faster than fewer.
      zh: 多卡并不比少卡快。
  - when: parallel.tensor >= 4 and model.fits_one_card
    weight: strong
    group: split
    say:
      en: A model that fits one card is split over ${parallel.tensor}.
      zh: 一张卡就能放下的模型被切到了 ${parallel.tensor} 张卡上。
  - when: engine == "llama.cpp" and flag_text("--split-mode") == "row" and not surely(gpu.nvlink or gpu.capability
      < 7)
    weight: strong
    group: split
    say:
      en: Row split sends data between the cards in every layer.
      zh: 按行切分会让每一层都在显卡之间传数据。
  - when: gpu.cards > 1 and (pattern.since_hardware_change or pattern.narrow_link)
    weight: strong
    group: split
    say:
      en: Several cards are in use, and the way that they are connected is in doubt.
      zh: 使用了多张显卡，而它们的连接方式有疑点。
  - when: gpu.cards > 1 and (known(speed.times_slower) or known(speed.elsewhere)) and said("one|single|1|单|一 .. <gpu>|卡|machine|node",
      "without|with .. tensor parallel*|tp")
    weight: strong
    group: split
    say:
      en: It is faster on fewer cards.
      zh: 用更少的显卡反而更快。
  - when: not surely(parallel.tensor == 1) and mentioned("nvlink|nccl|p2p|peer to peer|all reduce|allreduce|topo*|通信",
      "tensor parallel*|tp|张量并行 & <bad>|<no_gain>")
    weight: suggests
    group: link
    say:
      en: The description brings up traffic between GPUs.
      zh: 描述里提到了GPU 之间的通信。
  - when: gpu.cards > 1 and model.fits_one_card and speed.observed < speed.low and engine in ["vllm", "sglang", "tgi"]
    weight: suggests
    group: split
    say:
      en: The model would fit one card, and is slower than expected on several.
      zh: 模型一张卡就能放下，用多张卡却比预期慢。
  - when: parallel.tensor > 1 and speed.gap > 3
    weight: suggests
    group: split
    say:
      en: Each layer waits for ${parallel.tensor} cards, and the speed is far too low.
      zh: 每一层都要等 ${parallel.tensor} 张卡同步，而速度低得反常。
  - when: gpu.cards > 2 and (pattern.one_machine_only or pattern.worse_under_load and speed.gap > 5)
    weight: suggests
    group: link
    say:
      en: Many cards are in use, and the loss depends on the machine or the batch.
      zh: 用了很多张卡，而速度损失与机器或批量有关。
  - when: mentioned("cluster|two machine|two node|both machine|multi node|distributed|rpc|多机|集群|分布式 ! kubernete*|k8s|slurm")
    weight: suggests
    group: split
    say:
      en: The description brings up a model spread over machines.
      zh: 描述里提到了模型分布在多台机器上。
  - when: not surely(engine in ["llama.cpp", "ollama"] or parallel.pipeline > 1) and mentioned("two|2|both|four|more + <gpu> .. instead of|than|versus|vs|against
      .. one|single|1")
    weight: suggests
    group: split
    say:
      en: The description brings up more cards against one.
      zh: 描述里提到了多卡与单卡的对比。
  - when: (parallel.tensor > 1 or gpu.cards > 1) and model.fits_one_card
    weight: weak
    group: split
    say:
      en: The model would fit one card.
      zh: 这个模型一张卡就能放下。
  - when: not gpu.peer_access or logged("Custom allreduce is disabled because") or env("NCCL_P2P_DISABLE") == "1" or
      logged("NET/IB ... No device found")
    weight: weak
    group: link
    say:
      en: The cards do not reach each other directly.
      zh: 显卡之间不能直接通信。
  - when: parallel.tensor > 1 and not gpu.nvlink
    weight: weak
    group: link
    say:
      en: The cards have no NVLink.
      zh: 显卡之间没有 NVLink。
  - when: gpu.cards > 1 and engine in ["vllm", "sglang", "tgi"] and (speed.observed < speed.low or symptom.throughput)
    weight: weak
    group: split
    say:
      en: This engine splits every layer over the cards.
      zh: 这个引擎会把每一层都切到各张卡上。
  - when: said("two nodes|2 nodes|multi-node|multinode|multi node|across nodes|two machines|rpc|ethernet|infiniband|多机|跨机|两台")
    weight: weak
    say:
      en: The model spans machines.
      zh: 模型跨越了多台机器。
  - when: not surely(gpu.cards > 1 or parallel.tensor > 1 or parallel.pipeline > 1 or pattern.more_gpus_slower or
      said("nodes|rpc|多机"))
    weight: against
    say:
      en: No second GPU is mentioned.
      zh: 没有提到第二张 GPU。
  - when: flag("--rpc")
    weight: strong
    group: split
    say:
      en: Each token crosses the network to reach the layers on other machines.
      zh: 每个 token 都要经过网络才能到达其他机器上的层。
  - when: gpu.cards > 1 and logged("NET/IB ... No device found") and
      said("roce|rdma|infiniband|connectx|node|machine|spark")
    weight: strong
    group: link
    say:
      en: NCCL found no RDMA device, so the machines talk over ordinary sockets.
      zh: NCCL 没有找到 RDMA 设备，机器之间只能走普通的网络套接字。
fixes:
  - when: engine == "vllm" and model.fits_one_card
    do:
      en: Run the model on one card. For more throughput, start one copy per card.
      zh: 让模型只跑在一张卡上。需要更高吞吐时，每张卡各起一个实例。
    set: {--tensor-parallel-size: '1'}
    unset: [--decode-context-parallel-size, --dcp]
    effort: restart
    risk: memory
  - when: engine == "llama.cpp" and model.fits_one_card
    unless: engine.name == "llama-cpp-python"
    do:
      en: Run the model on one card.
      zh: 让模型只跑在一张卡上。
    set: {--split-mode: none}
    effort: restart
    risk: memory
  - when: engine == "llama.cpp" and flag_text("--split-mode") == "row"
    do:
      en: Split by layer, which passes data once per card.
      zh: 改为按层切分，每张卡只需传一次数据。
    set: {--split-mode: layer}
    effort: restart
  - when: engine == "ollama" and known(env("OLLAMA_SCHED_SPREAD"))
    do:
      en: Stop spreading models over all cards.
      zh: 不要再把模型分散到所有显卡上。
    unset: [OLLAMA_SCHED_SPREAD]
    effort: restart
  - do:
      en: Use as few cards as the model needs. Over a slow link, split by layer (pipeline parallel) and not by tensor.
      zh: 只用模型所需的最少显卡数。链路较慢时，按层切分（流水线并行），不要用张量并行。
    effort: restart
  - unless: gpu.vendor != "nvidia" or os == "macos" or os == "windows"
    do:
      en: Put the cards in full-width slots under one CPU. In `nvidia-smi topo -m`, NV or PIX is good, and NODE or
        SYS is slow.
      zh: 把显卡插在同一颗 CPU 下的全宽插槽里。`nvidia-smi topo -m` 中 NV 或 PIX 较好，NODE 或 SYS 较慢。
    effort: hardware
check:
  en: Time the same request on fewer cards.
  zh: 用更少的显卡对同一个请求计时对比。
sources:
  - vllm-project/vllm docs/configuration/optimization.md
  - https://github.com/vllm-project/vllm/issues/6131
  - https://github.com/noonghunna/club-3090/issues/1098
examples:
  - given:
      gpu: RTX 4090
      gpu_count: 4
      model: Qwen2.5-3B
      command: vllm serve Qwen/Qwen2.5-3B --tensor-parallel-size 4
    expect: first
  - given:
      gpu: RTX 4090
      gpu_count: 1
      engine: vllm
    expect: ruled-out
  - given:
      engine: llama.cpp
      description: It is slow.
      command: llama-server -m big.gguf -ngl 99 --rpc 192.0.2.7:50052
    expect: first
