changes-to = { $title }（{ $name }）
and-others = { $name } など
none = なし
no-texture = テクスチャなし

# Why one draw call began.

detail-first = フレーム最初の描画
detail-camera = { $culprit } のカメラがすべてをもう一度描画
detail-same-name = 同じ { $name } という名前の別のテクスチャ
detail-change = { $old } から { $new } へ
detail-blend = ブレンドが { $old } から { $new } へ
detail-program-state = 別の GLProgramState オブジェクト
detail-draws-alone = この { $class } は単独で描画
detail-after-alone = 単独で描画される { $culprit } の直後
detail-before-clip = グローバル Z により { $node } がクリップ { $culprit } の開始前に描画
detail-clear-stencil = { $culprit } がステンシルをクリア
detail-group = { $culprit } の境界を通過
detail-stencil = { $culprit } がクリップの形を描画
detail-enter-clip = クリップ { $culprit } に入る
detail-leave-clip = クリップ { $culprit } から出る
detail-enter-target = { $culprit } への描画
detail-leave-target = { $culprit } への描画の直後
detail-notification-node = { $culprit } は通知ノード
detail-global-z = グローバル Z が { $old } から { $new } へ
detail-buffer-full = エンジンの { $quads } クアッドを使い切った
detail-palette-full = パレットの { $slots } スロットを使い切った

program-default = 標準シェーダー
program-alpha-test = アルファテストシェーダー
program-gray = グレーシェーダー
program-draw-node = DrawNode シェーダー
program-custom = カスタムシェーダー
detail-own-camera = カメラ { $culprit } の描画が始まる
detail-billboards = BillBoard { $culprit } のキューに入る、または出る
detail-slot-page = スロット「{ $slot }」はページ { $new } にあり、直前のスロット「{ $previous }」は { $old } にあります
detail-slot-blend = スロット「{ $slot }」のブレンドは { $new } で、直前のスロット「{ $previous }」は { $old } です
detail-after-two-color = { $culprit } が 2 色ティントのバッチを終了します
program-two-color = 2 色ティント
