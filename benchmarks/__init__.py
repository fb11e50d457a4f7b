"""Times `harness` beside its peers. See docs/speed.md."""
