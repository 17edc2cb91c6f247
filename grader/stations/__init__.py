"""A station grades submissions one after another: here, in another process, or in a container."""
