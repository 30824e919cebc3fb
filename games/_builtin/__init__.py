"""The ten board games. `resources/games.toml` lists them."""
