"""Configs, and the schema that editors get."""

import json
import re

import pytest
import yaml
from jsonschema import Draft202012Validator

from harness.config.loading import find_config, load_config
from harness.config.schema import CONFIG
from harness.errors import InputError
from harness.fetch.catalogue import catalogue
from harness.shipped import HOME, PACKAGE, built_in_configs

MINIMAL = "benchmarks:\n  b:\n    truth: gt\n    models: {m: dump}\n"


def loaded(tmp_path, text):
    (tmp_path / "c.yaml").write_text(text, encoding="utf-8")
    return load_config(tmp_path / "c.yaml")


def test_the_published_schema_is_current_and_fits_what_an_editor_reads():
    published = json.loads((HOME / "configs/schema.json").read_bytes())
    assert published == CONFIG, "Run: python -m harness.config.schema > configs/schema.json"
    Draft202012Validator.check_schema(published)
    editor = Draft202012Validator(published)
    for file in [*built_in_configs().values(), HOME / "tests/workflow/released/c.yaml"]:
        editor.validate(yaml.safe_load(file.read_bytes()))
    assert not editor.is_valid(yaml.safe_load(MINIMAL + "    shards: 0"))


def test_a_name_is_not_inherited(tmp_path):
    (tmp_path / "base.yaml").write_text(MINIMAL + "name: base\n")
    assert loaded(tmp_path, "extends: base.yaml").name == "c"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            MINIMAL + "    protocol: [iou]\n",
            "line 5: a benchmark has no key 'protocol'. Did you mean protocols",
        ),
        (MINIMAL + "    truth: other\n", "line 5: 'truth' is already given on line 3"),
        (MINIMAL.replace("m: dump", "m: a, m: b"), "line 4: 'm' is already given"),
        (MINIMAL + "    protocols: [clevel]\n", "line 5: There is no protocol 'clevel'. Did you mean cleval"),
        (MINIMAL + "    protocols: ['iou:iou=7']\n", "line 5: The rule iou cannot be '7'"),
        (MINIMAL + "    protocols: []\n", "lists no protocol"),
        (MINIMAL + "    min_score: high\n", "min_score takes a number"),
        (MINIMAL + "    min_score: nan\n", "min_score takes a number"),
        (MINIMAL + "    shards: 0\n", "whole number from 1"),
        (MINIMAL + "    pred_box: ltrb\n", "pred_box cannot be 'ltrb'"),
        (MINIMAL + "    audits: [[iou, cleval]]\n", "list both under `protocols`"),
        (MINIMAL + "    lexicons: {huge: a}\n", "lexicons has no key 'huge'"),
        (MINIMAL + "    claims: [{model: m, protocol: iou}]\n", "a claim needs `stated`"),
        (
            MINIMAL + "    claims: [{model: x, protocol: iou, stated: {hmean: 1}, source: s}]\n",
            "no model 'x'",
        ),
        (MINIMAL.replace("dump", "{predictions: d, min_score: 0.5}"), "Set it on the benchmark"),
        (MINIMAL.replace("dump", "[[a, b]]"), "line 4: "),
        (MINIMAL.replace("dump}", "dump, new: }"), "line 4: 'new' is empty"),
        (MINIMAL.replace("{m: dump}", "[dump]"), "models takes entries"),
        (MINIMAL.replace("    truth: gt\n", ""), "has no `truth`"),
        (MINIMAL.replace("    truth", "\ttruth"), "line 3: this is not valid YAML"),
        (MINIMAL + "format: 2\n", "Upgrade harness"),
        (MINIMAL + "only: [x]\n", "there is no benchmark 'x'"),
        ("models: {a: b}\n", "Put it under one of the `benchmarks`"),
        ("extends: pubic\n", "Did you mean public"),
        ("extends: c.yaml\n", "cannot extend itself"),
        (MINIMAL + "name: ../up\n", "line 5: name takes the name of one folder"),
        (MINIMAL + "    audits: [iou, cleval]\n", "line 5: audits takes pairs"),
        (MINIMAL + "    audits: [[iou, iou]]\n", "line 5: audits takes pairs"),
        (MINIMAL + "    ignore_unknown_images: maybe\n", "takes true or false"),
        ("- a\n", "a config takes entries"),
        ("&a [*a]\n", "refers to itself"),
        ("", "has no `benchmarks`"),
    ],
)
def test_a_faulty_config_names_the_line_and_the_cure(tmp_path, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        loaded(tmp_path, text)


@pytest.mark.parametrize(
    "written",
    [
        "[iou:iou=0.7,dont_care=0.3]",
        "['iou:iou=0.7, dont_care=0.3']",
        "[iou: iou=0.7, dont_care=0.3]",
        "[{iou: {iou: 0.7, dont_care: 0.3}}]",
        "\n      - iou: iou=0.7,dont_care=0.3",
        "IOU:iou=0.7,dont_care=0.3",
    ],
)
def test_a_variant_is_the_same_however_yaml_takes_it(tmp_path, written):
    [benchmark] = loaded(tmp_path, f"{MINIMAL}    protocols: {written}\n").benchmarks
    assert [each.name for each in benchmark.protocols] == ["iou:iou=0.7,dont_care=0.3"]


def test_names_and_figures_stay_as_typed(tmp_path):
    text = MINIMAL.replace("m: dump", "no: a, 1.10: b, 1.1: c")
    text += "    claims: [{model: no, protocol: iou, stated: {hmean: 0.810}, source: s}]\n"
    [benchmark] = loaded(tmp_path, "\ufeff" + text.replace("\n", "\r\n")).benchmarks
    assert [model.name for model in benchmark.models] == ["no", "1.10", "1.1"]
    assert benchmark.models[0].claims[0]["stated"] == {"hmean": "0.810"}


def test_two_lines_add_a_model_to_the_public_boards(tmp_path):
    config = loaded(tmp_path, "extends: public\nbenchmarks: {ic15: {models: {Mine: runs/submit.zip}}}\n")
    public = load_config(find_config("public", tmp_path))
    assert config.benchmarks[1:] == public.benchmarks[1:]
    *inherited, mine = config.benchmarks[0].models
    assert inherited == public.benchmarks[0].models
    assert mine.predictions.path == tmp_path / "runs/submit.zip"


def test_a_config_can_drop_what_it_extends(tmp_path):
    text = "extends: public\nonly: ic15\nbenchmarks: {ic15: {protocols: [tiou], models: {PixelLink: null}}}\n"
    [benchmark] = loaded(tmp_path, text).benchmarks
    assert len(benchmark.models) == 6
    assert not benchmark.audits
    assert not any(model.claims for model in benchmark.models)


def test_the_public_config_has_every_dump_on_each_of_its_truths(tmp_path):
    config = load_config(find_config("public", tmp_path))
    pairs = {(each.truth, model.predictions) for each in config.benchmarks for model in each.models}
    assert pairs == {(truth, name) for name, entry in catalogue().items() for truth in entry.truths}


def test_the_committed_results_name_no_folder_and_no_shape():
    files = list((PACKAGE.parent / "results/public").rglob("[!.]*.json"))
    assert len(files) > 20
    for file in files:
        text = file.read_text(encoding="utf-8")
        assert json.loads(text)["format"] == 1
        assert not re.search(r"""["' ]/\w+/|"points"|"label\"""", text), file
