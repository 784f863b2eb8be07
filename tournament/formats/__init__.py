"""Works out draws, brackets and rankings with pure functions. They take plain values, the random seed among them."""
