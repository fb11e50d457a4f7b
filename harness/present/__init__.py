"""The terminal, tables, plots and the HTML report. No arithmetic happens here."""
