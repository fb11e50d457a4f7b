"""Fetch, score, compile, present. `harness run` runs this same file; see docs/workflow.md.

    snakemake --cores all                                     the demo
    snakemake --cores all --configfile configs/public.yaml    the public leaderboards

Each job is named by a digest of its settings, its data and the code that it runs, so a changed job is a
new job and no result can go stale. It reads its orders from a file, so no user's text reaches the shell.
"""

from harness.workflow.session import JOB, WORK, Session, inputs, size

session = Session.open(workflow)

wildcard_constraints:
    run="[^/]+",
    job="[^/.]+",


rule all:
    input: session.targets


rule fetch:
    """Download and check the catalogue's files. Local, since compute nodes often have no network."""
    output: WORK + "fetch/{job}.json"
    localrule: True
    shell: JOB


rule simulate:
    """Write the demo's made-up ground truth and models as ordinary files."""
    output: WORK + "simulate/{job}.json"
    localrule: True
    shell: JOB


rule split:
    """Read a large dump once, and cut it into shards of whole images."""
    input: inputs("split")
    output: WORK + "split/{job}.json"
    shell: JOB


rule match:
    """Match one shard under every protocol."""
    input: inputs("match")
    output: WORK + "match/{job}.json"
    shell: JOB


rule score:
    """One dump, or its matched shards: figures, intervals, audits and claims under every protocol."""
    input: inputs("score")
    output: WORK + "score/{job}.json"
    priority: size("score")  # Large dumps first, so that no core idles at the end.
    shell: JOB


rule perturb:
    """The CLEval paper's experiment: damage the ground truth in known ways, and score it against itself."""
    input: inputs("perturb")
    output: WORK + "perturb/{job}.json"
    shell: JOB


rule tables:
    """Leaderboards as Markdown, CSV, LaTeX and JSON, with the audits and the reproduction table."""
    input: inputs("tables")
    output: WORK + "tables/{job}.json"
    localrule: True
    shell: JOB


rule plots:
    """Every figure as SVG and PDF."""
    input: inputs("plots")
    output: WORK + "plots/{job}.json"
    threads: 4
    localrule: True
    shell: JOB


rule report:
    """One HTML page, from leaderboard to single box."""
    input: inputs("report")
    output: WORK + "report/{job}.json"
    localrule: True
    shell: JOB


onstart:
    session.check_executor(workflow)


onsuccess:
    session.finish()


onerror:
    session.abandon()
