"""The daemon and the command of vuebridge, a compiler for Vue single-file components."""

VERSION = "0.1.0"
