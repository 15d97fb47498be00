from tests.deals import deal

#: The leader wins by taking the 6 and discarding the 12.
QUICK_WIN = deal("4 5 12", "1 9 14", face_up="6", stock="15 11")
QUICK_WIN_OF_THREE = deal("4 5 12", "1 9 14", "2 8 13", face_up="6", stock="15 11 10")

#: Level 3. Neither of the leader's opponents can win in two turns.
SCATTERED = deal(
    "2 3 10 11 12 20 21", "0 5 7 15 17 23 25", "C 6 8 16 18 24 27", face_up="13", stock="1", level=3
)

#: The leader takes the 5, which fits, but may discard the 4. The other seat then wins with it.
LESSONS = deal("4 9 15", "2 3 13", face_up="5")
