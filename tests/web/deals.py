from tests.deals import deal

#: The leader wins by taking the 6 and discarding the 12.
QUICK_WIN = deal("4 5 12", "1 9 14", face_up="6", stock="15 11")
QUICK_WIN_OF_THREE = deal("4 5 12", "1 9 14", "2 8 13", face_up="6", stock="15 11 10")
