own-update = this class has an update of its own, so the engine never calls a script's; schedule it on a child
