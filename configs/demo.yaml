# The default: made-up scenes and simulated models, each with one fault. It needs no network.
# The files are written to results/demo/simulated/, where `harness score` can read them too.
title: Demo, on simulated data

benchmarks:
  text:
    title: Simulated text spotters
    about: No real picture or model is behind these numbers. They show how the protocols differ.
    truth: simulated/text/gt
    protocols: [iou, deteval, tedeval, cleval, iou-crw, cleval-e2e]
    audits: [[iou, cleval]]
    perturb: [iou, deteval, tedeval, cleval, iou-crw, cleval-e2e]
    models:
      Careful (simulated): simulated/text/careful
      Splitter (simulated): simulated/text/splitter
      Merger (simulated): simulated/text/merger
      Clipper (simulated): simulated/text/clipper
      Misreader (simulated): simulated/text/misreader

  objects:
    title: Simulated object detectors
    about: No real picture or model is behind these numbers. They show how the protocols differ.
    truth: simulated/objects/gt
    protocols: [voc07, voc12, coco, "voc12:iou=0.75"]
    audits: [[voc07, coco]]
    models:
      Careful (simulated): simulated/objects/careful
      Loose (simulated): simulated/objects/loose
      Duplicator (simulated): simulated/objects/duplicator
      Confuser (simulated): simulated/objects/confuser
      Short-sighted (simulated): simulated/objects/short-sighted
