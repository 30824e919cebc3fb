"""The protocol editor. Its forms are built from the model, so they cannot miss a key."""
