"""A module here is a subcommand of its name. Its `command` is a function or a Typer group."""
