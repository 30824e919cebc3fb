"""The Cooperation window: the adviser's figures, and the controls that steer it."""
