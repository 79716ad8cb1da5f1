"""The `polysem` command, one file per subcommand."""
