# Every dump in the catalogue, on each of its ground truths, under the protocols that suit it.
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
        source: https://github.com/clovaai/TedEval, README, ICDAR 2015 table
        remark: TedEval's own script gives recall 85.9 and precision 86.2 on this dump too.

  ic15-e2e:
    title: ICDAR 2015, end to end
    truth: ic15/gt
    about: &papers >-
      Spotting papers score with AdelaiDet's script, each model at its best score cut-off, as the tuned columns do.
      The other columns keep every prediction.
    protocols:
      - iou-crw
      - iou-crw:lexicon=strong
      - iou-crw:lexicon=weak
      - iou-crw:lexicon=generic
      - adelaidet-e2e
      - word-spotting
      - cleval-e2e
      - iou
    tuned:
      - adelaidet-e2e:lexicon=strong
      - adelaidet-e2e:lexicon=weak
      - adelaidet-e2e:lexicon=generic
      - adelaidet-e2e
      - adelaidet-spotting:lexicon=strong
      - adelaidet-spotting:lexicon=weak
      - adelaidet-spotting:lexicon=generic
      - adelaidet-spotting
    models:
      UNITS: ic15/units
      UNITS (shared): ic15/units-shared
    claims:
      - model: UNITS
        protocol: units-spotting:lexicon=strong
        min_score: 0.8
        tuned: true
        stated: {hmean: 88.8}
        source: &units-tab1 clovaai/units, README, figures/tab1.png
      - model: UNITS
        protocol: units-spotting:lexicon=weak
        min_score: 0.85
        tuned: true
        stated: {hmean: 85.2}
        source: *units-tab1
      - model: UNITS
        protocol: units-spotting:lexicon=generic
        min_score: 0.91
        tuned: true
        stated: {hmean: 81.5}
        source: *units-tab1
      - model: UNITS
        protocol: units-spotting
        min_score: 0.94
        tuned: true
        stated: {hmean: 78.8}
        source: *units-tab1
        remark: UNITS' own scorer gives 78.86 on this dump too.
      - model: UNITS
        protocol: units-e2e:lexicon=strong
        min_score: 0.8
        tuned: true
        stated: {hmean: 89.0}
        source: *units-tab1
      - model: UNITS
        protocol: units-e2e:lexicon=weak
        min_score: 0.85
        tuned: true
        stated: {hmean: 84.1}
        source: *units-tab1
      - model: UNITS
        protocol: units-e2e:lexicon=generic
        min_score: 0.91
        tuned: true
        stated: {hmean: 80.3}
        source: *units-tab1
      - model: UNITS
        protocol: units-e2e
        min_score: 0.96
        tuned: true
        stated: {hmean: 78.7}
        source: *units-tab1
      - model: UNITS (shared)
        protocol: units-spotting:lexicon=strong
        min_score: 0.8
        tuned: true
        stated: {hmean: 88.1}
        source: *units-tab1
      - model: UNITS (shared)
        protocol: units-spotting:lexicon=weak
        min_score: 0.87
        tuned: true
        stated: {hmean: 84.9}
        source: *units-tab1
        remark: UNITS' own scorer gives 84.84 on this dump too.
      - model: UNITS (shared)
        protocol: units-spotting:lexicon=generic
        min_score: 0.93
        tuned: true
        stated: {hmean: 80.7}
        source: *units-tab1
      - model: UNITS (shared)
        protocol: units-spotting
        min_score: 0.95
        tuned: true
        stated: {hmean: 78.7}
        source: *units-tab1
        remark: UNITS' own scorer gives 78.62 on this dump too.
      - model: UNITS (shared)
        protocol: units-e2e:lexicon=strong
        min_score: 0.8
        tuned: true
        stated: {hmean: 88.4}
        source: *units-tab1
      - model: UNITS (shared)
        protocol: units-e2e:lexicon=weak
        min_score: 0.88
        tuned: true
        stated: {hmean: 83.9}
        source: *units-tab1
      - model: UNITS (shared)
        protocol: units-e2e:lexicon=generic
        min_score: 0.93
        tuned: true
        stated: {hmean: 79.7}
        source: *units-tab1
        remark: UNITS' own scorer gives 79.76 on this dump too.
      - model: UNITS (shared)
        protocol: units-e2e
        min_score: 0.95
        tuned: true
        stated: {hmean: 78.5}
        source: *units-tab1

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
      YOLOv3-tiny: voc2007/yolov3-tiny
      Unknown model: voc2007/frcnn-style
    claims:
      - model: Tiny YOLOv2 (not confirmed)
        protocol: voc07
        stated: {mAP: 0.5391, aeroplane: 0.6094, bicycle: 0.6781, bird: 0.4573}
        source: qfdong/darknet2caffe, README
        remark: voc_eval.py does not give these figures from these files either.
      - model: YOLOv3-tiny
        protocol: voc07
        stated: {mAP: 60.8}
        source: samylee/YOLOV3_PyTorch_Train, README

  coco100:
    truth: coco100/gt
    protocols: [coco, coco-segm, voc07, voc12, voc07-devkit, voc12-devkit]
    models:
      Made-up detections: coco100/fakebbox
      Made-up masks: coco100/fakesegm
    claims:
      - model: Made-up detections
        protocol: coco
        stated: {AP: 0.5045806987249628}
        source: MiXaiLL76/faster_coco_eval, tests/test_cocoapi_fake_data.py
      - model: Made-up masks
        protocol: coco-segm
        stated: {AP: 0.320, AP50: 0.562, AP75: 0.299}
        source: cocodataset/cocoapi, results/val2014_fake_eval_res.txt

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

  totaltext-e2e:
    title: Total-Text, end to end (AdelaiDet's copy)
    truth: totaltext/gt-adelaidet
    about: *papers
    protocols:
      [iou, adelaidet, iou-crw, word-spotting, adelaidet-spotting, "adelaidet-spotting:lexicon=full", cleval-e2e]
    tuned:
      - adelaidet-spotting
      - adelaidet-spotting:lexicon=full
      - adelaidet-e2e
      - adelaidet-e2e:lexicon=full
    models:
      UNITS: totaltext/units
      UNITS (shared): totaltext/units-shared
      LRANet (not confirmed): totaltext/lranet
    claims:
      - model: UNITS
        protocol: units-spotting
        min_score: 0.96
        tuned: true
        stated: {hmean: 82.2}
        source: &units-tab2 clovaai/units, README, figures/tab2.png
      - model: UNITS
        protocol: units-spotting:lexicon=full
        min_score: 0.83
        tuned: true
        stated: {hmean: 88.0}
        source: *units-tab2
      - model: UNITS
        protocol: units-e2e
        min_score: 0.96
        tuned: true
        stated: {hmean: 78.7}
        source: *units-tab2
      - model: UNITS
        protocol: units-e2e:lexicon=full
        min_score: 0.85
        tuned: true
        stated: {hmean: 86.0}
        source: *units-tab2
      - model: UNITS (shared)
        protocol: units-spotting
        min_score: 0.97
        tuned: true
        stated: {hmean: 81.2}
        source: *units-tab2
      - model: UNITS (shared)
        protocol: units-spotting:lexicon=full
        min_score: 0.87
        tuned: true
        stated: {hmean: 87.0}
        source: *units-tab2
      - model: UNITS (shared)
        protocol: units-e2e
        min_score: 0.97
        tuned: true
        stated: {hmean: 77.3}
        source: *units-tab2
        remark: UNITS' own scorer gives 77.36 on this dump too.
      - model: UNITS (shared)
        protocol: units-e2e:lexicon=full
        min_score: 0.82
        tuned: true
        stated: {hmean: 85.0}
        source: *units-tab2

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

  ctw1500-davar:
    truth: ctw1500/gt-davar
    protocols: [iou, tiou, deteval-totaltext]
    models:
      Text Perceptron R50: ctw1500/textperceptron
    claims:
      - model: Text Perceptron R50
        protocol: iou
        stated: {recall: 79.9, precision: 86.2, hmean: 82.9}
        source: hikopensource/DAVAR-Lab-OCR, demo/text_detection/evaluation/readme.md

  ctw1500-e2e:
    title: SCUT-CTW1500, end to end (AdelaiDet's copy)
    truth: ctw1500/gt-adelaidet
    about: *papers
    protocols: [iou-crw, adelaidet-e2e, "adelaidet-e2e:lexicon=full", cleval-e2e, iou]
    tuned: [adelaidet-e2e, "adelaidet-e2e:lexicon=full", adelaidet]
    models:
      UNITS: ctw1500/units
    claims:
      - model: UNITS
        protocol: units
        min_score: 0.8
        tuned: true
        stated: {hmean: 88.6}
        source: *units-tab2
      - model: UNITS
        protocol: units-e2e
        min_score: 0.98
        tuned: true
        stated: {hmean: 66.4}
        source: *units-tab2
      - model: UNITS
        protocol: units-e2e:lexicon=full
        min_score: 0.8
        tuned: true
        stated: {hmean: 82.3}
        source: *units-tab2

  td500:
    truth: td500/gt
    protocols: [td500, iou, tiou, deteval]
    models:
      TextPMs: td500/textpms
      TextBPN++ (not confirmed): td500/textbpn-pp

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
