help-batchlab =
    .examples =
        例：
          batchlab                                  ギャラリーとパズルを開く
          batchlab run bag.lua                      シーンを調べ、保存のたびに再読み込み
          batchlab audit my-game -o audit           ゲームの画面を見つけて順位を付ける
          batchlab explain my-game --tap 10:480,340 --budget 20
          batchlab optimize bag.lua -o fixed

        終了コード：0 正常、1 予算・テスト・パズルの失敗、2 コマンド・シーン・ファイルの誤り。
    .about = cocos2d-x の Lua シーンを実行し、各ドローコールがなぜ、どの行で起きるかを示します
    .version = バージョンを表示
help-help =
    .about = このヘルプか、指定したコマンドのヘルプを表示
help-any =
    .help = ヘルプを表示
    .lang = レポートとウィンドウの言語：en、zh、ja（既定はロケール）
    .scene = .lua ファイル、ゲームのフォルダー（src/main.lua を含む）、レイアウト・スケルトン・マップのファイル
    .json = JSON の値を 1 つだけ出力
    .all = 1 画面分に絞らず、すべて表示
    .html = レポートを、オフラインで開ける 1 つの HTML ファイルにも書き出す
    .markdown = レポートを、プルリクエストのコメントに収まる Markdown にも書き出す
    .frames = 調べるフレームの範囲。最も重いものを表示（--tap か --replay があり --frame がなければ、既定は 1 から最後の入力の 120 フレーム後まで）
    .allow_missing = なくてもチェックを失敗にしない画像、フォント、/ で終わるフォルダー（複数可）
    .renderer = バッチを GL に渡す方式：stream か palette
    .palette_size = palette レンダラーの 1 回の描画あたりのスロット数
    .size = 画面のピクセルサイズ（既定はシーンの指定、なければ 960x640）
    .frame = 報告するフレーム。最初は 1（既定は範囲内で最も重いフレーム、なければ 1）
    .assets = シーンのフォルダーの次に、ファイルと `require` を探す場所（複数可）
    .stubs = `require` がゲーム自身やネイティブのモジュールの代わりに使うモジュールのフォルダー（複数可）
    .placeholders = batchlab にないノード、ネイティブモジュール、グローバル変数を代用品で置き換えて一覧にする。数は概算になる
    .keep_going = コールバックで Lua エラーが起きても、エンジンと同様に警告して続行
    .tap = そのフレームの前に押し、次のフレームの前に離す。原点は左下（複数可）
    .replay = `run --record` か `audit -o` で保存した入力を再生。`optimize` では複数可
    .time_limit = スクリプトの読み込みや 1 フレームにかけてよい秒数
    .platform = ゲームに伝えるプラットフォーム：android、ios、windows、mac、linux
    .entry = ゲームのフォルダーで最初に実行するファイル（既定は config.json の指定、なければ src/main.lua）
    .xxtea_key = 暗号化されたスクリプトの鍵（既定はエンジンのプロジェクトテンプレートの鍵）
    .level = レベルの id、番号、ファイルのいずれか
help-run =
    .about = シーンをウィンドウで調べ、保存のたびに再読み込み。監査の audit.json も開ける
    .record = プレイの入力を --replay 用にこのファイルへ保存。以前の記録は隣に残る
help-explain =
    .about = フレーム（範囲なら最も重いフレーム）のドローコールと、その理由を一覧表示
    .budget = ドローコールがこれを超えるフレームがあれば終了コード 1
    .texture_budget = テクスチャのバイト数についての予算（32M、512K など）
    .overdraw_budget = 描画面積についての予算（画面の何倍か）
    .vertex_budget = 頂点数についての予算
help-audit =
    .about = ゲームを自動でプレイし、画面とレイアウトをドローコールの多い順に並べる
    .game = ゲームのフォルダーか .lua ファイル
    .seconds = かけてよい秒数。長いほど多くプレイする
    .output = index.html、画面とエラーごとのリプレイ、回帰テストのスクリプトの出力先
    .new_engine = 各画面とレイアウトをこのエンジンでも実行し、移行による変化を示す
help-diff =
    .about = 2 つのシーンか保存済みレポートを比べ、統合・分断されたバッチを示す
    .old = シーンか、`explain --json` が書いた .json ファイル
    .new = 同じく変更後のもの（片側にエンジンを指定した場合の既定は OLD）
    .old_engine = 変更前の側のエンジン（--engine の代わり）
    .new_engine = 変更後の側のエンジン（--engine の代わり）。移行による変化を示す
    .output = before.png、after.png、difference.png の出力先
    .skip_pictures = 画像を比較しない。画像が異なる長い範囲では速くなる
    .check = 数が増えたフレームがあれば終了コード 1
help-render =
    .about = フレーム（範囲なら最も重いフレーム）を PNG に描画。ディスプレイは不要
    .output = 出力するファイル
    .view = 表示内容：normal、batches、overdraw、stencil
    .draws = この回数のドローコールで止める
help-optimize =
    .about = ドローコールを減らす、ソースと素材へのパッチを作る
    .scene = .lua ファイルか、ゲームのフォルダー（src/main.lua を含む）
    .output = 新規・変更ファイルと changes.patch の出力先
    .write = その場で書き換え、元のファイルは .batchlab に残す
    .allow = 変更してよい範囲。後のものは前を含む：order（範囲を限定したグローバル Z）、assets（シート、フォントの焼き込み、スプライト化）、looks（見た目の小さな変化）
    .only = この番号の提案だけを採用
    .audit = 指定のプレイに加え、`audit` がこの秒数で見つけた画面も対象にする
help-test =
    .about = 回帰テストのスクリプト（*_test.lua）を実行
    .paths = テストのファイルか、それを探すフォルダー
    .filter = ファイル名か名前にこの文字列を含むテストだけを実行（複数可）
    .list = テストを一覧表示し、実行はしない
    .update = ないスナップショットと異なるスナップショットを書き出す
    .junit = 結果を JUnit XML にも書き出す
    .failures = 失敗時の画像の出力先（既定はテストの隣の failures/）
    .assets = すべてのテストとシーンで、ファイルと `require` を追加で探す場所（複数可）
    .jobs = 同時に実行するテストの数（既定はコア数）
    .time_limit = 1 つのテストにかけてよい秒数
help-puzzle =
    .about = パズルをプレイ、一覧表示、解答の判定
    .level = ウィンドウで開くレベル：id、番号、ファイル（既定は最初の未クリアのレベル、なければマップ）
help-list =
    .about = レベルとクリア状況を一覧表示
help-show =
    .about = レベルの課題と作業用コピーのパスを表示。ディスプレイは不要
help-hint =
    .about = ヒントをもう 1 つ表示
help-check =
    .about = 解答を判定。ディスプレイは不要
    .file = シーン。予想レベルではドローコールごとに名前を 1 行（既定は作業用コピー）
help-bench =
    .about = フレームの時間を段階ごとに計測。ディスプレイは不要
    .frames = 10 フレームのウォームアップ後に計測するフレーム数
help-new =
    .about = 入門用のシーン、テスト、エディター設定を作成。上書きはしない
    .dir = 作成先のフォルダー。なければ作る
help-capture =
    .examples =
        例：
          batchlab capture > my-game/src/capture.lua
          print(require("capture").save())          ゲーム内で、画面が描画された後に呼ぶ
          batchlab explain capture-1234.lua --assets my-game
    .about = 実際のゲームの実行中のシーンをファイルに保存する Lua モジュールを出力
help-api =
    .about = API リファレンスを出力：動くもの、何もしないもの、未対応のもの
    .definitions = 代わりに LuaLS の定義を出力
help-completions =
    .about = シェルの補完スクリプトを出力
    .shell = bash、elvish、fish、powershell、zsh のいずれか
