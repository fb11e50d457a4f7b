"""One module per family of protocols. Each turns a scene and its rules into a ledger."""
