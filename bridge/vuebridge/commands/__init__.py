"""The subcommands of `vuebridge`."""
