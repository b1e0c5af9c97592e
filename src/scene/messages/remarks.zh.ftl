orphaned-call = 原动作释放后，克隆或反转得到的 CallFunc 不再起作用
