"""`vuebridge dev`: a shared daemon that watches the project, and serves the inspector."""
