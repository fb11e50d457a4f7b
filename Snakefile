"""From ground truth and dumps to leaderboards, plots and a report. See docs/workflow.md.

    snakemake                                     the demo, as `harness run`
    snakemake --configfile configs/public.yaml    the public leaderboards
    snakemake results/demo/text/leaderboard.md    only what one file needs

Each rule runs the function of its name in harness/workflow/jobs/, on orders from harness/workflow/orders.py, and
leaves a record of what came of it. Results are marked `update`, so that Snakemake does not delete them before
their job runs: the job replaces them, and keeps any that someone has edited.
"""

from contextlib import suppress

from snakemake.exceptions import CreateRuleException

from harness.workflow.hooks import Hooks, exit_on_bad_input
from harness.workflow.plan import JOB, JOB_THAT_MAY_DIE, Plan

with exit_on_bad_input():
    plan = Plan(workflow, config, ancient)
    hooks = Hooks(plan)

RESULTS, WORK = plan.results.path, plan.results.work
MODELS = {benchmark: list(models) for benchmark, models in plan.models.items() if models}
PERTURBED = [benchmark for benchmark, each in plan.benchmarks.items() if each.perturb]
HAS_CLAIMS = any(model.claims for models in plan.models.values() for model in models.values())

SPLIT = str(WORK / "split/{benchmark}/{model}")
MATCH = str(WORK / "match/{benchmark}/{model}/{shard}")
SCORE = str(WORK / "score/{benchmark}/{model}")
BENCHMARK = RESULTS / "{benchmark}"
TABLES = {
    "leaderboards": expand(WORK / "leaderboard/{benchmark}.json", benchmark=list(MODELS)),
    "experiments": expand(WORK / "experiment/{benchmark}.json", benchmark=PERTURBED),
}
VIEWS = [SCORE.format(benchmark=each, model=model) + ".view" for each in MODELS for model in MODELS[each]]


envvars:
    "HARNESS_CACHE",
    "HARNESS_RETRIES",
    "HARNESS_RUN",


wildcard_constraints:
    benchmark="|".join(plan.benchmarks),
    model="[a-z0-9_-]+",
    shard=r"\d+",


def data_or_shards(wildcards):
    """The data is the ground truth, dump, lexicons and class lists: the user's files, downloads or simulations."""
    if not (shards := plan.shards(wildcards)):
        return plan.data("score", wildcards)
    return {
        "split": SPLIT + ".json",
        "folder": SPLIT + ".shards",
        "matched": expand(MATCH + ".json", shard=shards, **wildcards),
        "ledgers": expand(MATCH + ".ledgers", shard=shards, **wildcards),
    }


def result(path, shown_under=None):
    """A file in the results folder. `snakemake --report` shows it under that heading."""
    plan.guard(expand(path, benchmark=list(plan.benchmarks)))
    return update(report(str(path), category=shown_under) if shown_under else str(path))


rule results:
    input: RESULTS / "README.md", RESULTS / "report.html"


with suppress(CreateRuleException):  # A Snakefile that uses this one as a module may have an `all` already.

    rule all:
        input: RESULTS / "README.md", RESULTS / "report.html"


rule fetch:
    """Download and check a benchmark's entries of the catalogue. Local, since compute nodes often have no network."""
    input: outdated=plan.if_outdated("fetch")
    output: record=WORK / "fetch/{benchmark}.json"
    log: WORK / "fetch/{benchmark}.log"
    params: **plan.params("fetch")
    localrule: True
    shell: JOB


rule simulate:
    """Write the demo's made-up ground truth and models as ordinary files."""
    input: outdated=plan.if_outdated("simulate")
    output: record=WORK / "simulate.json"
    log: WORK / "simulate.log"
    params: **plan.params("simulate")
    localrule: True
    shell: JOB


rule split:
    """Read a large dump once, and cut it into shards of whole images."""
    input: unpack(lambda wildcards: plan.data("split", wildcards)), outdated=plan.if_outdated("split")
    output: record=SPLIT + ".json", folder=temp(directory(SPLIT + ".shards"))
    log: SPLIT + ".log"
    params: **plan.params("split")
    shell: JOB_THAT_MAY_DIE


rule match:
    """Match one shard under every protocol."""
    input: split=SPLIT + ".json", folder=SPLIT + ".shards", outdated=plan.if_outdated("match")
    output: record=MATCH + ".json", ledgers=temp(MATCH + ".ledgers")
    log: MATCH + ".log"
    params: **plan.params("match")
    shell: JOB_THAT_MAY_DIE


rule score:
    """One dump, or its matched shards: figures, intervals, audits and claims under every protocol."""
    input: unpack(data_or_shards), outdated=plan.if_outdated("score")
    output: record=SCORE + ".json", view=SCORE + ".view"
    log: SCORE + ".log"
    params: **plan.params("score")
    priority: lambda wildcards: plan.size(wildcards)  # Large dumps first, so that no core idles at the end.
    shell: JOB_THAT_MAY_DIE


rule leaderboard:
    """Rank a benchmark's models, and say why the protocols disagree on each."""
    input:
        scores=lambda wildcards: expand(SCORE + ".json", model=MODELS[wildcards.benchmark], **wildcards),
        outdated=plan.if_outdated("leaderboard"),
    output:
        record=WORK / "leaderboard/{benchmark}.json",
        md=result(BENCHMARK / "leaderboard.md", "{benchmark}"),
        csv=result(BENCHMARK / "leaderboard.csv", "{benchmark}"),
        tex=result(BENCHMARK / "leaderboard.tex", "{benchmark}"),
        json=result(BENCHMARK / "leaderboard.json"),
        audits=result(BENCHMARK / "audits.md", "{benchmark}"),
        audits_json=result(BENCHMARK / "audits.json"),
    log: WORK / "leaderboard/{benchmark}.log"
    params: **plan.params("leaderboard")
    wildcard_constraints: benchmark="|".join(MODELS) or "(?!)"
    localrule: True
    shell: JOB


rule perturb:
    """The CLEval paper's experiment: damage the ground truth in known ways, and score it against itself."""
    input: unpack(lambda wildcards: plan.data("perturb", wildcards)), outdated=plan.if_outdated("perturb")
    output: record=WORK / "perturb/{benchmark}.json"
    log: WORK / "perturb/{benchmark}.log"
    params: **plan.params("perturb")
    shell: JOB_THAT_MAY_DIE


rule experiment:
    """The tables of that experiment."""
    input: scores=WORK / "perturb/{benchmark}.json", outdated=plan.if_outdated("experiment")
    output:
        record=WORK / "experiment/{benchmark}.json",
        md=result(BENCHMARK / "perturbations.md", "{benchmark}"),
        json=result(BENCHMARK / "perturbations.json"),
    log: WORK / "experiment/{benchmark}.log"
    params: **plan.params("experiment")
    wildcard_constraints: benchmark="|".join(PERTURBED) or "(?!)"
    localrule: True
    shell: JOB


REPRODUCTION = {
    "md": result(RESULTS / "reproduction.md", "all benchmarks"),
    "json": result(RESULTS / "reproduction.json"),
}


rule tables:
    """The index of all tables, and the published claims with their verdicts."""
    input:
        **TABLES,
        simulated=[WORK / "simulate.json"] if plan.simulates() else [],
        outdated=plan.if_outdated("tables"),
    output:
        **(REPRODUCTION if HAS_CLAIMS else {}),
        record=WORK / "tables.json",
        index=result(RESULTS / "README.md"),
    log: WORK / "tables.log"
    params: **plan.params("tables")
    localrule: True
    shell: JOB


rule plots:
    """Draw every figure as SVG and PDF, and copy them into the results. Which there are depends on the data."""
    input: **TABLES, index=WORK / "tables.json", views=VIEWS, outdated=plan.if_outdated("plots")
    output:
        record=WORK / "plots.json",
        folder=report(directory(WORK / "plots"), patterns=["{benchmark}/plots/{figure}.svg"], category="{benchmark}"),
    log: WORK / "plots.log"
    params: **plan.params("plots")
    threads: 4
    localrule: True
    shell: JOB


rule figure:
    """One of those figures by its own name, as a target or the input of a rule of yours."""
    input: WORK / "plots.json"
    output: update(BENCHMARK / "plots/{figure}.svg"), update(BENCHMARK / "plots/{figure}.pdf")
    log: WORK / "figure/{benchmark}/{figure}.log"
    localrule: True
    shell: "ls {output:q} &> {log:q}"


rule report:
    """One HTML page, from leaderboard to single box."""
    input: **TABLES, plots=WORK / "plots.json", views=VIEWS, outdated=plan.if_outdated("report")
    output: record=WORK / "report.json", page=result(RESULTS / "report.html", "all benchmarks")
    log: WORK / "report.log"
    params: **plan.params("report")
    localrule: True
    shell: JOB


onstart:
    hooks.start()


onsuccess:
    hooks.finish()


onerror:
    hooks.abandon()
