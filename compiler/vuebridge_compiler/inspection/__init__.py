"""Each stage of a compile as plain data, for `vuebridge inspect` and the inspector page."""
