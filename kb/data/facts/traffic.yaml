# From a deployment's own traffic, over a window of time.

traffic.limit:
  type: choice
  choices: [slots, cache, prompt, bandwidth]
  label: {en: What holds the traffic up, zh: 限制线上流量的资源}
traffic.slowdown:  # a step at the highest load, over one at a quarter of it or less
  type: number
  label: {en: Times slower at the highest load, zh: 最高负载时变慢的倍数}
traffic.replicas:  # in pasted metrics, whose other facts are then those of the replica that is worst off
  type: number
  label: {en: Replicas in the metrics, zh: 指标中的副本数}
traffic.replica:
  type: text
  label: {en: The replica that is judged, zh: 所分析的副本}
traffic.free_replica:  # while the one that is judged has a queue
  type: text
  label: {en: A replica with far less load, zh: 负载低得多的副本}
