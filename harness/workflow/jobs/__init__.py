"""A function for each rule of the Snakefile, under the rule's name. They are grouped by what they must import."""

MODULES = {
    "data": ("fetch", "simulate"),
    "scoring": ("split", "match", "score", "perturb"),
    "pages": ("leaderboard", "experiment", "tables", "report"),
    "plots": ("plots",),
}
