"""Running numbered tasks on local workers or a cluster, and storing each result."""
