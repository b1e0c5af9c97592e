global-z-overwritten = ccui.Layout 用自己的全局 Z 覆盖了这个节点的值；每次添加子节点或设置自身全局 Z 时都会如此，请在这之后再设置
menu-item-not-lifted = 菜单项自身不绘制，它的全局 Z 不起作用；请设置其图片或 Label 的全局 Z
slider-ball-stays = Slider 会把全局 Z 传给滑条，却不传给滑块，所以滑条会盖住滑块
children-stay = 控件会把全局 Z 传给内部节点，却不传给子节点，所以可能盖住子节点
