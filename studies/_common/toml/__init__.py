"""Reading the TOML files that people edit, and saying exactly what is wrong with one."""
