format: 1
title: Made up, and run by release 0.1
benchmarks:
  kept:
    truth: gt
    protocols: iou
    ignore_unknown_images: Yes
    shards: 1.0
    models: {m: dump}
    claims: {model: m, protocol: iou, stated: {recall: 50.0%}, source: Made up}
  dropped: {truth: gt, protocols: [iou], models: {m: {predictions: dump}}}
