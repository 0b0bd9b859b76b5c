"""The command line: one small module a command. Each imports what is heavy only as it runs."""
