custom-class = this node names a custom class, whose reader is the game's own C++, so it is built as its plain kind
