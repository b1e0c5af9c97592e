# Each kind of fix: what it changes, how, and what it needs of the game.

fix-sheet = 一緒に描画される素材を 1 枚のシートにまとめる
    .explanation = plist とフォントの名前は変わりません。個別の画像は、スクリプトが必要とするときには元のファイルに戻ります。
fix-scissor = このステンシルをシザーに置き換える
    .explanation = シザーはドローコールを使いません。傾きのない 1 つの矩形でない場合は、ステンシルのままです。
condition-scissor = クリップが回転も反転もせず、別のシザーの中にもないこと
fix-layer = LayerColor をスプライトで描画する
    .explanation = シートの白い部分に色を付けて引き伸ばします。
fix-shapes = 塗りつぶした矩形をスプライトで描画する
    .explanation = それ以外の図形は、引き続き DrawNode が描画します。
fix-bar = バー型のタイマーを、切り取ったスプライトで描画する
    .explanation = タイマーは非表示のまま残って割合を保持し、単純なバーでなくなると再び自分で描画します。
fix-additive = 加算スプライトを通常のブレンド関数で描画する
    .explanation = アルファが 0 の色は、通常のブレンドでも加算になります。フェードやアニメーションをするときは元の関数に戻ります。
fix-text = TrueType のテキストを、焼き込んだフォントで表示する
    .explanation = 焼き込んでいない文字、サイズ、色を使うときは、ラベルは TrueType フォントに戻ります。
fix-system-text = システムフォントのテキストを、焼き込んだフォントで表示する
    .explanation = どの端末でも batchlab のフォントで表示されます。焼き込んでいない文字を含むテキストは端末のフォントのままです。
fix-reorder = 範囲を限定したグローバル Z で、同類のノードを続けて描画する
    .explanation = 並べ替えは範囲の中だけなので、ダイアログは手前のまま、クリップも効いたままです。
condition-reorder = 順序が入れ替わるノードが重ならず、範囲の外に出ないこと
fix-layered = 範囲を限定したグローバル Z で、全項目をパーツごとの層に分けて描画する
    .explanation = 項目が重なる所では、奥の項目の上層パーツが手前に見えます。ダイアログとクリップはそのまま効きます。

# Why something is left.

between-changes = 。
between-conditions = 、かつ
missing-art = { $missing }。その分の描画は数えていません
scissor-lacks = シザーにはない { $name } が、ソースで使われている可能性があります
stencil-kept = スクリプトがステンシルを保持しており、変更する可能性があります
other-maker = { $maker } で作られており、{ $callee } 以外の処理もしている可能性があります
swap-lacks = 置き換え後のノードでは効かない { $name } が、ソースで使われている可能性があります
needs-alpha = スプライトのアルファを必要とする { $name } がソースで使われています
nested-progress = 別のアクションの中の ProgressTo
no-helper = ヘルパーモジュールは { $engine } では動きません
needs-looks = 見た目が変わるため、--allow looks が必要です
on-no-sheet = { $name } はシートに入れていません：{ $reason }
left-dropped = このための変更は不採用になりました
left-stencil = ステンシルは 2 ドローコールを使い、出入りのたびにバッチが切れます
left-scissor = シザーの出入りのたびにバッチが切れます
left-scope = 範囲の境界と、グローバル Z が 0 をまたぐ所ではバッチが切れます
left-order = どの範囲でも安全には並べ替えられません。--allow assets ならもっと変更できます
left-texture = 隣のノードと同じシートに安全に入れられないか、入れても効果がわずかです
left-alone = スプライトに置き換えられないか、置き換えてもここでは減りません
left-differs = 隣のノードとの違いが見た目に関わります
art-sampling = テクスチャがリピート、ミップマップ、最近傍サンプリングのいずれかを使っています
art-format = 圧縮されているかビット数がシートより少なく、シートに入れるとメモリが増えます
art-straight-alpha = 乗算済みアルファではありませんが、シートは乗算済みになります
art-nine-patch = 9 パッチは伸縮範囲を自分のテクスチャに持っています
cascades-opacity = 親が不透明度を子に伝えています
stencil-shape = ステンシルが単純な矩形ではありません
stencil-turns = シザーは回転も反転もできません
stencil-nested = 別のクリップの中にあり、シザーは入れ子にできません
art-too-large = 大きすぎて、シートに入れても見合いません
art-whole = パーツに切り分けられません
art-elsewhere = シートと別のフォルダーにあり、エンジンがシートを 2 回読み込んでしまいます
art-named = 画像がバッチノードかアーマチュアに渡される可能性があります
art-compiled-script = 編集できないスクリプトが plist を読み込んでいます
art-namesake = 同じ名前の plist がほかにあります

# How a patched game differed, and in which play.

differs-start = 起動しません：{ $error }
differs-stop = 停止します：{ $error }
under-a-dialog = ダイアログの下で、{ $what }
differs-output = 出力が { $was } から { $is } に変わります
differs-error = エラーになります：{ $error }
differs-count = { $was } から { $calls }に増えます
differs-picture = 画像が { $changed } ピクセル変わります
nothing = なし
differs-no-error = 元のエラーの 1 つが出なくなります
differs-touch = タッチが別のリスナーに届きます
move-on-frame = フレーム { $at } で { $what }
after-moves = 、それまでの操作：{ $moves }
frame-of-play = （{ $play }のフレーム { $frame }{ $after }）
play-resized = { $width }x{ $height } でのプレイ
play-given = 指定のプレイ
play-wait = 長い待機
play-random = ランダムなプレイ

# What the search is doing.

task-invent = 別のプレイを考えています
task-count = 数えています
task-watch = ゲームを観察しています
task-choose = シートにまとめる素材を選んでいます
task-order = より良い順序を探しています
task-credit = 削減数を集計しています
task-pack = シートを作っています
task-measure = 各変更を計測しています
task-trial = パッチの不具合を探しています
task-read = ソースを読んでいます
left-pass = カメラごとに描画パスが分かれ、バッチはパスをまたぎません
