"""The HTTP server of `rami api`: gunicorn's processes, gevent's greenlets and llhttp's parser.

Only the part that joins them to WSGI is ours. Gunicorn's own costs more than the move that it
carries, and cannot tell that a stream's reader has gone. Nothing here knows about the game.
"""

#: Set in the WSGI environment of a request that the application should refuse, at little cost.
OVERLOADED = "rami.overloaded"
