own-update = 这个类有自己的 update，引擎不会调用脚本的 update；请在子节点上调度
