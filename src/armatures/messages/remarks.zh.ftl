queue-stays-open = ccs.BatchNode 的最后一个子节点是骨骼动画时，它的队列不会关闭，cocos2d-x 3.17 从下一帧起就什么也不画了；batchlab 会关闭该队列。骨骼动画不用它也能合批
