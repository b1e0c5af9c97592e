unplaced-label = TrueType や影付きのラベルは変換前の頂点をシェーダーに渡すため、スプライト用のシェーダーではシーンの原点に描画されます。CC_MVPMatrix を使ってください
begun-twice = RenderTexture を 1 フレームに何度も begin すると、そのたびにすべての内容が描画し直されます
visited-twice = スプライトを 1 フレームに何度も visit すると、毎回最後の位置に描画されます
