"""Following games as they are played: streams, long polls and their tickets."""
