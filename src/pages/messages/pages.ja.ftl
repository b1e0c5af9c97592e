# Parts of every page.

script-frame = フレーム { $frame } のドローコール：{ $count }
script-was = 、変更前は { $was }
not-drawn = 描画なし
script-draw = 描画 { $number }
script-in-draws = 該当するドローコール：{ $list }
script-in-no-draw = 描画されていません
unchanged = 変化なし
was = 変更前は { $before }
more = ほか { $count } 件
only-in-json = 残りの { $count } 件は JSON にだけ含まれます。
wipe-before = ‹ 変更前
wipe-after = 変更後 ›
wipe = 変更前の画像を表示する割合
before-and-after = 変更の前後
difference = 差分
picture-after = 変更後のフレーム
picture-before = 変更前のフレーム
picture-difference = 変化したピクセル（マゼンタ）
pictures = 画像
by-frame = フレームごとのドローコール
shown-frame = このページのフレーム
before = 変更前
after = 変更後

# One frame.

view-normal = 通常
view-batches = バッチ
view-picture = フレーム：{ $name }
draws-unit = { $count ->
       *[other] 回の描画
    }
no-gl = GL が使えないため、ノードは輪郭だけで表示しています。
strip = 順に並べたドローコール
hint = 画像、帯、カードを指すと強調されます。クリックかタップで固定できます。
previous-draw = 前のドローコール
next-draw = 次のドローコール
no-breaks = このフレームにバッチの分断はありません。
findings = 指摘
view = ビュー
causes = 原因
causes-note = 2 回目以降のドローコールが始まった理由
textures = テクスチャ
overdraw = オーバードロー
frames-unit = 画面分
used = 使用率 { $share }
texture-memory = { $count } 枚で { $bytes }
overdraw-note = 描画面積は画面の { $times } 倍
first-lines = { $all } 行のうち先頭の { $shown } 行

# Markdown.

failed = 失敗
left-out = コメントに収めるため一部を省きました。全体は `--html` で確認できます。
peak-of = ピーク { $peak }
table-causes = 描画数: | 理由 | 場所 | コード
table-textures = テクスチャ | サイズ | 形式 | メモリ: | 使用率: | 読み込み元
table-overdraw = 画面比: | ノード数: | 最大のノード | 場所

# explain

explain-heading = { $scene }：{ $calls }
costs = テクスチャ { $memory }、オーバードロー { $overdraw }、頂点 { $vertices }。
ties = グローバル Z が同じノードの順序次第で、最小 { $best }、最大 { $worst } になります。
span = フレーム { $first }-{ $last }：{ $summary }。
draw-calls = ドローコール
vertices = 頂点
times-the-frame = 画面分
engine-counted = エンジンのカウントは { $calls }
tie-range = 同じグローバル Z の順序次第で { $best }～{ $worst }
from-causes = 原因は { $count } 件
in-textures = { $count } 枚

# diff

on-frames = 最大値。{ $all } フレーム中 { $changed } フレームで変化
table-costs = | 変更前: | 変更後:
table-lines = 増減: | 描画数: | 場所 | 理由 | コード
table-regions = ピクセル: | 最大差: | 場所 | 付近のノード
pixels-on-frame = フレーム { $frame } で変化したピクセル
same-lines = どの行のコストも変わっていません。
pixels-changed = 変化したピクセル
picture = 画像
each-side = それぞれの詳細
side = バージョン
by-line = スクリプトの行ごと
by-line-note = 各行が生むドローコール
findings-after = 変更後の指摘
causes-after = 変更後の原因
textures-after = 変更後のテクスチャ
peak = ピーク
mean = 平均
pixels-unit = ピクセル
regions = ピクセルが変化した場所
regions-note = 左下が原点
cause-was = 変更前：{ $cause }
by-up-to = 最大差 { $largest }/255
more-like-it = 、ほか同様 { $count } 件

# optimize

hunk-savings = 各変更箇所の削減数は、それを外すと失われる分です。そのため合計が提案全体の値と一致するとは限りません。
file-count = { $count } ファイル
memory = テクスチャ { $before }。
memory-change = テクスチャ { $before } → { $after }、{ $picture }。
table-left = 描画数: | 内容 | 場所 | 理由
new-file = { $name }（新規）
frame-of-span = フレーム { $first }-{ $last } のうち { $frame }
pixels-changed-by = { $pixels } ピクセルが変化（最大差 { $largest }/255）
new = 新規
rest-of-patch = 残りは -o DIR で書き出される changes.patch にあります。
advice = 提案
advice-note = それぞれ前の提案を適用した上での値
new-sheets = 新しいシート
left = 残っているもの
left-note = とその理由
dropped = 試して不採用
dropped-note = いずれもゲームの挙動が変わりました
notes = 注
patch = パッチ
files = ファイル
same-picture = 画像は同一
lower-bound = 下限
lower-bound-note = 並べ替えだけの場合
more-lines = ほか { $count } 行
from-files = { $count } ファイルから作成
whole-patch = パッチ全体（{ $lines } 行）

# audit

cut-short = 探索が終わる前に時間切れになったため、ほかにも画面があるかもしれません。
table-screens = 描画数: | 画面 | テクスチャ: | オーバードロー: | 主な原因
table-layouts = 描画数: | レイアウト | 主な原因
table-unreached = ノード | 場所 | 理由
with-replay = 、リプレイ { $file }
screen-on-frame = { $name }、フレーム { $frame }。
causes-on-screen = 画面 { $number } の原因
screens-headline = { $count } 画面、最大 { $calls }
layouts-headline = { $count } レイアウト、最大 { $calls }
no-screen = どの画面にも到達しませんでした
on-arrival = 到達時は { $calls }
start = 開始
error-stops = フレーム { $frame } でゲームが止まります
error-passes = フレーム { $frame } の後もゲームは続きます
on-screens = 該当画面：{ $names }
layouts = レイアウト
other-layouts = その他のレイアウト
screens = 画面
errors = エラー
unreached = 到達しなかったリスナー
results = 結果
layouts-alone = レイアウト（個別に読み込み）
error-at-start = ゲームが起動しません
removed-calls = 新しいエンジンにはもうない呼び出し
table-ports = ドローコール: | 画面またはレイアウト | 画像 | 最大の変化
