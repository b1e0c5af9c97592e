# The panels

saved-input = 入力を保存しました。このプレイを CI でテストするには、batchlab explain に次のフラグを渡します：--replay { $path } --frames 1-{ $frames } --budget { $peak }
is-layout = { $name } はレイアウトです。作成に使ったエディターで開いてください。
tab-causes = 原因
tab-tree = ツリー
tab-changes = 変化
tab-puzzle = パズル
tab-advice = 提案
tab-details = 詳細
tab-textures = テクスチャ
tab-findings = 指摘
tab-draw-calls = ドローコール
tab-pipeline = パイプライン
tab-renderers = レンダラー

# Advice

advice-wrote = 変更を書き込みました。
advice-wrote-with-backup = 変更を書き込みました。置き換え前のファイルは { $backup } にあります。
advice-memory = フレーム { $frame }。テクスチャメモリ { $memory }。
advice-new-file = { $name }（新規）
allow-order = 順序
allow-assets = 素材
allow-looks = 見た目
advice-search = 再探索
advice-search-hint = 表示中のフレームが対象です
undo = 元に戻す
advice-try = 試す
advice-try-hint = パッチ後のゲームをここで実行します。ファイルは変更しません
advice-apply = 適用
advice-apply-hint = ファイルを書き換え、元の内容は保存しておきます
advice-copy = 差分をコピー
advice-copied = 差分をコピーしました。シートの画像は含まれません。
advice-only = これだけ
advice-all = すべての提案を表示
advice-files = ファイル
advice-dropped = 挙動が変わるため不採用
advice-left = 残っているもの

# Breaks

draw-call = ドローコール { $number }
first-draw = フレーム最初の描画

# Causes

now-under = { $lost } が { $took } の奥になりました
raise-line = { $line } の全ノードを手前に上げる
cause-card = { $calls }：{ $title }（{ $place }）
draws-unit = { $cost ->
       *[other] 回
    }
open-place = { $place } を開く
no-breaks = このフレームにバッチの分断はありません。

# Changes

baseline = 基準
go-to-baseline = フレーム { $frame } へ移動して比較
what-if = お試し
last-reload = 直前の再読み込み
no-changes = スクリプトを保存するかノードを変更すると、どのバッチが統合され、どれが分断されたかがここに表示されます。
since-baseline = 基準からの変化
copy-lua = Lua コピー
drop-edit = この変更を破棄
drop-edits = すべて破棄

# Console

inert-call = { $name } はここでは何もしません
busy = スクリプトが { $seconds } 秒間、フレームを終えていません。
replaying = リプレイ中：フレーム { $reached }/{ $goal }
last-good-frame = 最後に正常だったフレームを表示しています。
save-to-retry = ファイルを保存すると再試行します。
tab-console = コンソール
console-letter-case = 大小文字
console-inert = 効果なし
console-missing = 不足
console-remark = 補足
console-caveat = 注意
console-print = 出力
console-empty = スクリプトの出力、エラー、見つからないファイル、補足がここに表示されます。
stop-script = 停止
stop-replay = ここで止める
called-from = 呼び出し元

# Context

copied-lua = Lua をコピーしました。
link-hint = スクリプトのこの行を開く

# Findings

no-findings = このフレームに指摘はありません。指摘とは、グローバル Z でノードがクリップから外れるなど、まず意図していないはずの状態のことです。
select-first = { $count } ノードのうち最初を選択
select-it = 選択する

# Materials

no-texture = テクスチャなし

# Node

one-of = { $all } 回中 { $number } 回目
whole-line = { $number } 行目すべて
raise = { $name } を上げる
lower = { $name } を下げる
welcome = 画面の見方
welcome-strip = 下の帯がこのフレームです。
welcome-strip-text = 1 ブロックが 1 ドローコールです。ポインターを重ねると、何を描画しているか分かります。
welcome-cause = 左の原因をクリックします。
welcome-cause-text = ルールと、分断の前後にある 2 つのノード、その行が表示されます。
welcome-edit = ここで Z オーダーを変えます。
welcome-edit-text = バッチはすぐに統合され、画像が変わったかどうかも分かります。
why-draw-call = この描画の理由
select-parent = 親を選択
in-the-frame = フレーム内
fact-visit = visit 順
fact-draw-call = ドローコール
fact-texture = テクスチャ
fact-blend = ブレンド
fact-hidden = なし（非表示）
fact-undrawn = なし（空か画面外）
callers = スタック上のほかの行
this-node = このノード
visible = 表示
local-z = ローカル Z
local-z-reach = 兄弟間
global-z = グローバル Z
global-z-reach = シーン全体

# Pipeline

pipeline-node = { $label }：ローカル Z { $local }、グローバル Z { $global }、ドローコール { $draw }
queue = グローバル Z { $relation } 0
inner-queue = クリップ内：グローバル Z { $relation } 0
lane-visit = 1  走査
lane-visit-rule = ローカル Z 順に
lane-queue = 2  キュー
lane-queue-rule = グローバル Z 順に
lane-batch = 3  バッチ
lane-batch-rule = 隣り合う同類を統合

# Renderers

draw-with = レンダラー
per-frame = 1 フレームあたり
stats-draws = 描画回数
stats-bytes = 転送バイト数
stats-slots = 描画スロット数
stats-holes = うち空き
palette-size = 1 回のスロット数
slots-about = パレットのスロットです。1 行が 1 回の描画で、枠だけのものは解放されてスケール 0 になった空きです。
slots-none = クアッドではないため stream 方式で描画

# Shortcuts

key-reload = 再読み込み
key-help = このヘルプの表示を切り替え
key-mode = 「選択」と「操作」を切り替え
restart = フレーム 1 からやり直す
key-pause = 一時停止／再生
key-worst = 最も重いフレームへ移動
key-undo = 直前の変更を元に戻す
previous-frame = 前のフレーム
next-frame = 次のフレーム
key-baseline = 基準の固定／解除
key-fewer = 描画を 1 回分戻す
key-more = 描画を 1 回分進める
key-escape = すべて描画し、選択を解除
key-normal = 通常の表示
key-batches = バッチごとに色分け
key-overdraw = オーバードロー
key-stencil = ステンシル
key-fit = シーンをウィンドウに合わせる
key-tree = ツリー／原因
key-pipeline = パイプライン／帯
key-source = ソース／詳細
help = ヘルプ
mouse-click = クリック
mouse-click-does = ノードを選択。続けると奥のノード
mouse-drag = ドラッグ
mouse-drag-does = 移動（「操作」では中ボタン）
mouse-wheel = ホイール
mouse-wheel-does = ズーム（「操作」では Ctrl 併用）
mouse-drop = ドロップ
mouse-drop-does = シーンやゲームのフォルダーを開く
help-title = キーとマウス
help-modes = 「選択」ではシーンを調べます。「操作」ではプレイでき、マウスとキーの入力がスクリプトに渡されて記録されます。
help-always = 常に有効
help-scene = シーン上で
help-pick = 「選択」のとき

# Source

saved-by-another = このファイルは別のプログラムでも保存されていました。その版は { $path } にあります
line-notes = { $number } 行目：{ $notes }
tab-source-edited = ソース •
tab-source = ソース
open-in-editor = お使いのエディターで開く
revert = 破棄
save = 保存
source-file = ファイル
source-text = スクリプト

# Stacking

is-under = { $node } の奥
is-over = { $node } の手前
why-here = なぜこの順で描画される？
no-neighbours = 手前にも奥にも何もありません。

# Stage

in-draw-call = ドローコール { $number }
stage = シーン
mode-pick = 選択
mode-interact = 操作
view-normal = 通常
view-batches = バッチ
view-overdraw = 重ね描き
view-stencil = ステンシル
zoom-fit = 全体
zoom-hint = ウィンドウに合わせる表示と 100% を切り替え
changed-pixels = ■ 変化した所
changed-pixels-hint = 変化したピクセルの表示を切り替え
times-shaded = { " " }描画回数

# Strip

painted = { $limit }/{ $draws } を描画
paint-all = すべて
paint-all-hint = すべてのドローコールを描画
next-draw-call = 次のドローコール
draw-calls-painted = 描画済みのドローコール
previous-draw-call = 前のドローコール
step-through = ステップ実行

# Textures

texture-memory = { $count } 枚で { $bytes }
texture-memory-undrawn = うち { $bytes } はこのフレームで未使用
texture-used-in = 使用率 { $share }、{ $calls }
texture-user = { $place } の { $number }
texture-used = 使用率 { $share }
no-textures = 読み込まれたテクスチャはありません。
texture-loaded-at = 読み込み元
texture-drawn-by = 使用している行
texture-undrawn = 描画なし

# Timeline

frame = フレーム { $frame }
in-baseline = 、基準では { $draws }
peak = ピーク { $peak }（フレーム { $frame }）
play = 再生
pause = 一時停止
state-stopped = 停止
state-paused = 停止中
state-still = 静止
worst-frame = ピークへ
worst-frame-hint = これまででドローコールが最も多いフレームへ移動（F7）
unpin = 基準を解除
pin = 基準に固定
pin-hint = このフレームとグラフを残し、何度保存した後でも比較できるようにします
save-input = 入力を保存
save-input-hint = このプレイを --replay 用のファイルに保存します
graph = フレームごとのドローコール

# Toolbar

by-renderer = { $name } レンダラー
finding-count = 指摘 { $findings } 件
ties-hint = { $engine } では、グローバル Z が同じノードの描画順は不定です。クリックでシャッフルします。
ties = 同順位で { $best }～{ $worst }
approximate = 概算
copy-out-hint = このシーンを現在のフォルダーに保存してコピーを開きます。保存するたびに再読み込みされます
copy-out = コピーして編集
edit = 編集
edit-hint = お使いのエディターで開きます。保存するとシーンが再読み込みされます
reloaded = 再読み込み
outcome-hint = 統合されたバッチと分断されたバッチを表示
unshuffle-ties = 同順位のノードを visit 順に描画
shuffle-ties = シャッフル

# Tree

column-local = 局所
column-global = 全体
column-visit = 走査
column-draw = 描画
search-hint = 名前、クラス、画像、行を検索
search = 検索
