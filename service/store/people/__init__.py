"""Players, groups and portals. None of it is event-sourced, so it can be erased."""
