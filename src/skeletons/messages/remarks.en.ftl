unknown-animation = this skeleton was asked for an animation that it does not have
physics-constraints = this skeleton's physics constraints are not simulated, so its bones keep their keyed pose
