# Every dump in the catalogue, on each of its ground truths, under every protocol that applies.
# To add a model of your own, write a config that says `extends: public`; see docs/workflow.md.
title: Public leaderboards

benchmarks:
  ic15:
    truth: ic15/gt
    protocols:
      [iou, deteval, tedeval, cleval, cleval-2023, tiou, siou, cleval-2020, icdar13, deteval-totaltext]
    audits: [[iou, cleval]]
    models:
      PixelLink: ic15/pixellink
      TextPMs: ic15/textpms
      DRRG (not confirmed): ic15/drrg
      FARNet: ic15/farnet
      EAST (PaddlePaddle): ic15/east-paddle
      CRAFT (reimplementation): ic15/craft-reimpl
      CRAFT (third-party run): ic15/craft-torch
    claims:
      - model: PixelLink
        protocol: iou
        stated: {recall: 0.817, precision: 0.829, hmean: 0.823}
        source: &tiou-paper >-
          Liu et al., Tightness-aware Evaluation Protocol for Scene Text Detection (CVPR 2019),
          ICDAR 2015 table, as shown in Yuliang-Liu/TIoU-metric
      - model: PixelLink
        protocol: siou
        stated: {recall: 0.616, precision: 0.626, hmean: 0.621}
        source: *tiou-paper
      - model: PixelLink
        protocol: tiou
        stated: {recall: 0.552, precision: 0.618, hmean: 0.583}
        source: *tiou-paper
      - model: PixelLink
        protocol: tedeval
        stated: {recall: 85.7, precision: 86.1, hmean: 86.0}
        source: clovaai/TedEval, README, ICDAR 2015 table
        remark: TedEval's own script gives recall 85.9 and precision 86.2 on this dump too.

  voc2007:
    truth: voc2007/gt
    protocols: [voc07, voc12, coco, voc07-devkit, voc12-devkit]
    audits: [[voc07, coco]]
    models:
      YOLOv2 (PyTorch): voc2007/yolov2
      YOLOv2 (Darknet): voc2007/yolov2-darknet
      Tiny YOLOv2 (not confirmed): voc2007/tiny-yolov2
      YOLOv3 (not confirmed): voc2007/yolov3
      MobileNet-YOLOv3 (not confirmed): voc2007/mobilenet-yolov3
      Unknown model: voc2007/frcnn-style
    claims:
      - model: Tiny YOLOv2 (not confirmed)
        protocol: voc07
        stated: {mAP: 0.5391, aeroplane: 0.6094, bicycle: 0.6781, bird: 0.4573}
        source: qfdong/darknet2caffe, README
        remark: voc_eval.py does not give these figures from these files either.

  coco100:
    truth: coco100/gt
    protocols: [coco, voc07, voc12, voc07-devkit, voc12-devkit]
    models:
      Made-up detections: coco100/fakebbox
    claims:
      - model: Made-up detections
        protocol: coco
        stated: {AP: 0.5045806987249628}
        source: MiXaiLL76/faster_coco_eval, tests/test_cocoapi_fake_data.py

  ic13:
    truth: ic13/gt
    protocols: &focused
      [deteval, icdar13, iou, tedeval, cleval, cleval-2023, tiou, siou, cleval-2020, deteval-totaltext]
    models:
      Unnamed 2014 detector: ic13/lisaflyz

  ic13-cleval:
    truth: ic13/gt-cleval
    protocols: *focused
    models:
      Unnamed 2014 detector: ic13/lisaflyz

  ic13-quads:
    truth: ic13/gt-quads
    protocols:
      - iou
      - iou:iou=0.1
      - iou-crw
      - iou-crw:iou=0.1
      - cleval
      - cleval-e2e
      - iou:iou=0.1,dont_care=0.1
      - iou-crw:iou=0.1,dont_care=0.1
      - iou-crw:iou=0.1,lexicon=strong
      - iou-crw:iou=0.1,lexicon=weak
      - word-spotting
      - word-spotting:iou=0.1
      - word-spotting:iou=0.1,lexicon=strong
      - word-spotting:iou=0.1,lexicon=weak
      - iou-ned
      - popeval
      - cleval-2023-e2e
      - cleval-2020-e2e
      - deteval
      - tedeval
      - cleval-2023
      - tiou
      - siou
      - cleval-2020
      - icdar13
      - deteval-totaltext
    audits: [[iou, "iou:iou=0.1"], ["iou-crw:iou=0.1", "iou-crw:iou=0.1,lexicon=strong"]]
    models:
      MANGO R50: ic13/mango
    claims:
      - model: MANGO R50
        protocol: iou:iou=0.1,dont_care=0.1
        stated: {recall: 0.9269, precision: 0.9626, hmean: 0.9444}
        source: &mango hikopensource/DAVAR-Lab-OCR, demo/text_spotting/evaluation/readme.md
        remark: The share that counts as lying on a don't-care must be 0.1 too. With IoU 0.1 alone, hmean is 0.9492.
      - model: MANGO R50
        protocol: iou-crw:iou=0.1,dont_care=0.1
        stated: {recall: 0.795, precision: 0.8256, hmean: 0.81}
        source: *mango
        remark: The share that counts as lying on a don't-care must be 0.1 too. With IoU 0.1 alone, hmean is 0.8110.

  totaltext:
    truth: totaltext/gt
    about: >-
      cleval-2023 has no public reference on polygons, since its package stops on them. Its column applies
      the package's rules to them. tedeval takes quadrilaterals only.
    protocols: [deteval-totaltext, iou, cleval, tiou, siou, cleval-2020, cleval-2023, deteval, icdar13]
    audits: [[iou, cleval]]
    models: &curved
      Polygon-FRCNN-3: totaltext/baseline
      Text Perceptron R50: totaltext/textperceptron

  totaltext-tiou:
    truth: totaltext/gt-tiou
    about: >-
      Many transcriptions in this copy are cut short, so the protocols that count characters are left out.
      They are on the leaderboard of CLEval's copy.
    protocols: [iou, tiou, siou, deteval-totaltext, "iou:crossing=scorer", deteval, icdar13]
    models: *curved
    claims:
      - model: Polygon-FRCNN-3
        protocol: iou
        stated: {recall: 0.7014, precision: 0.8038, hmean: 0.7492}
        source: &curved-tiou Yuliang-Liu/TIoU-metric, curved-tiou/readme.md
      - model: Polygon-FRCNN-3
        protocol: tiou
        stated: {recall: 0.479, precision: 0.619, hmean: 0.54}
        source: *curved-tiou
      - model: Text Perceptron R50
        protocol: iou:crossing=scorer
        stated: {recall: 0.8234, precision: 0.8632, hmean: 0.8428}
        source: hikopensource/DAVAR-Lab-OCR, demo/text_detection/evaluation/readme.md
        remark: These figures need the public scorer's handling of outlines that cross themselves.

  ctw1500:
    truth: ctw1500/gt
    protocols: [iou, tiou, siou, deteval-totaltext, deteval, icdar13]
    models:
      Example detections: ctw1500/example
    claims:
      - model: Example detections
        protocol: iou
        stated: {recall: 0.8162, precision: 0.7497, hmean: 0.7815}
        source: *curved-tiou
      - model: Example detections
        protocol: tiou
        stated: {recall: 0.52, precision: 0.572, hmean: 0.545}
        source: *curved-tiou

  korean-docs:
    truth: korean-docs/gt
    protocols:
      [iou, cleval, cleval-2023, iou-crw, cleval-e2e, cleval-2023-e2e, popeval, iou-ned, word-spotting,
       cleval-2020-e2e, deteval, tedeval, tiou, siou, cleval-2020, icdar13, deteval-totaltext]
    models:
      Unnamed OCR: korean-docs/ocr
    claims:
      - model: Unnamed OCR
        protocol: cleval-2023
        stated: {hmean: 0.977989360950786}
        source: &cleval-tests clovaai/CLEval, tests/test_scores.py
      - model: Unnamed OCR
        protocol: cleval-2023-e2e
        stated: {hmean: 0.9165773847119407}
        source: *cleval-tests
