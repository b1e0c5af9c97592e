# Why a node is drawn where it is.

outside = 全体が画面またはクリップの外にあります。
invisible = 非表示になっています。
inside-invisible = 非表示の { $ancestor } の中にあります。
is-stencil = ステンシルなので、色は描かれません。
not-running = 実行中のシーンに含まれていません。
undrawn = 自身は何も描画しないか、画面外にあるか、どのカメラにも映っていません。
clipped-by = { $clip } でクリップされています。
out-of-clip = グローバル Z により、{ $clip } のクリップから外れています。
own-queue = { $group } は専用のキューを持つため、グローバル Z の { $z } はその中でだけ有効です。
in-render-texture = RenderTexture に描画されています。
drawn-by = { $camera }で描画されています。
later-camera = { $over } は、{ $earlier }の描画がすべて終わった後に{ $later }で描画されます。
by-global-z = { $over } のグローバル Z は { $high_z } です。{ $under } は { $low_z } です。
by-tie = どちらもグローバル Z が { $z } で、このエンジンでは同じ値の描画順は不定です。
confined = { $name } のグローバル Z は { $group } の中でだけ有効です。
after-parent = { $child } はローカル Z が { $z } なので、親の { $parent } の後に描画されます。
before-parent = { $child } はローカル Z が負の { $z } なので、親の { $parent } より先に描画されます。
by-visit = { $over } は { $under } の後に visit されます。
by-part = ウィジェットの内部ノードは本体と続けて描画されるため、{ $over } は { $under } の後になります。
by-arrival = ローカル Z はどちらも { $z } で、{ $over } は { $under } より後に追加されました。
by-local-z = { $over } のローカル Z は { $high_z } です。{ $under } は { $low_z } です。

# How those sentences name a node or a camera.

this-node = この { $class }
node-of-line = { $line } の { $class }
which-holds = { $ancestor }（{ $holds } を含む）
the-other = 相手のノード
camera-of = カメラ { $number }（{ $holder } のもの）
the-director = Director（通知ノードの一部）
no-camera = カメラマスクは { $mask } ですが、そのフラグを持つ表示中のカメラがありません。
