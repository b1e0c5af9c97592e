unplaced-label = TTF 或带阴影的 Label 传给着色器的是未经变换的顶点，所以为精灵编写的着色器会把它画在场景原点；请使用 CC_MVPMatrix
begun-twice = RenderTexture 在一帧内多次 begin 时，每次都会把全部内容重画一遍
visited-twice = 精灵在一帧内被多次 visit 时，每次都画在最后的位置上
