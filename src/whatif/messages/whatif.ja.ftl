# The comments above the Lua that an edit is copied as.

after-title = { $line } の後、ボタンにタイトルを設定してから：
once-built = `scene` を作り終えた後、最初の描画の前に：
on-this-node = このノードに：
once-added = 、ノードを親に追加してから
after-line = { $line } の後{ $when }：
after-unnamed = { $line } の後{ $when }（`node` はその行で作るノード）：
bare-above = このグローバル Z は範囲が限定されていません。後から出るダイアログやフェードより手前に描画されます。
bare-below = このグローバル Z は範囲が限定されていません。ダイアログやトランジションの中でも、あらゆる背景より奥に描画されます。
confine-in-new-grid = 範囲を限定するには、これらのノードと周りのノードを cc.NodeGrid:create() に入れてください。
leaves-clip = ノードが { $clip } のクリップから外れます。
listens = { $node } はタッチを受け取るため、ダイアログが想定する順序と変わってしまいます。リスナーのないノードを動かしてください。
confine-in-grid = 範囲を限定するには、{ $holder } を cc.NodeGrid:create() で作ってください。
confine-in-list = 範囲を限定するには、{ $list } で getInnerContainer():setClippingEnabled(true) を呼んでください。
confine-in-scope = { $engine } では NodeGrid で閉じ込められません。batchlab optimize が、閉じ込めるスコープを書きます。
