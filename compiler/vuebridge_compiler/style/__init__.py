"""Style blocks: scoping and v-bind()."""
