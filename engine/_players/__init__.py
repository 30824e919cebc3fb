"""Everything that can play or advise, by name: the player spec, its kinds, and plug-ins."""
