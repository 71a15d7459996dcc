"""What a step hands over: verdicts, tables and plots."""
