"""What stands on several results: intervals, leaderboards, audits and explanations."""
