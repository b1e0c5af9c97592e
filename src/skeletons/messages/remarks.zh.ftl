unknown-animation = 要求这个骨骼播放的动画不存在
physics-constraints = 没有模拟这个骨骼的物理约束，各骨头保持关键帧的姿势
