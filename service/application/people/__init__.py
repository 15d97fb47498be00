"""Players and portals: who they are, what they may do, and how they are removed."""
