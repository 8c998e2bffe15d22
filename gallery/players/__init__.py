"""Who is playing: an account, or a guest known by a session."""
