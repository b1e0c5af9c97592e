help-batchlab =
    .examples =
        示例：
          batchlab                                  打开示例场景和谜题
          batchlab run bag.lua                      检查场景，保存后重新加载
          batchlab audit my-game -o audit           找出游戏的各个界面并排名
          batchlab explain my-game --tap 10:480,340 --budget 20
          batchlab optimize bag.lua -o fixed

        退出状态码：0 正常；1 预算、测试或谜题未通过；2 命令、场景或文件有误。
    .about = 运行 cocos2d-x 的 Lua 场景，说明每个 Draw Call 因何产生、出自哪一行
    .version = 显示版本
help-help =
    .about = 显示本帮助，或指定命令的帮助
help-any =
    .help = 显示帮助
    .lang = 报告和窗口的语言：en、zh 或 ja（默认跟随系统）
    .scene = .lua 文件、游戏文件夹（含 src/main.lua），或布局、骨骼、地图文件
    .json = 只输出一个 JSON 值
    .all = 显示全部内容，不限于一屏
    .html = 同时把报告写成一个可离线查看的 HTML 文件
    .markdown = 同时把报告写成适合 Pull Request 评论的 Markdown
    .frames = 要查看的帧范围，显示其中最差的一帧（有 --tap 或 --replay 而没有 --frame 时，默认从第 1 帧到最后一次输入之后 120 帧）
    .allow_missing = 缺失也不算检查失败的图片、字体或以 / 结尾的文件夹；可重复
    .renderer = 批次提交给 GL 的方式：stream 或 palette
    .palette_size = palette 渲染器每次绘制的槽位数
    .size = 画面的像素尺寸（默认为场景指定的值，否则为 960x640）
    .frame = 要报告的帧，从 1 开始（默认为范围内最差的一帧，否则为 1）
    .assets = 在场景所在文件夹之后，额外查找文件和 `require` 模块的位置；可重复
    .stubs = 存放替代模块的文件夹，`require` 会用它们代替游戏自己的或原生的模块；可重复
    .placeholders = 用占位内容代替 batchlab 不支持的节点、原生模块和全局变量，并一一列出；此时数量为近似值
    .keep_going = 回调中出现 Lua 错误后，像引擎一样警告并继续
    .tap = 在该帧之前按下、下一帧之前松开；原点在左下角；可重复
    .replay = 回放 `run --record` 或 `audit -o` 保存的输入；`optimize` 可指定多个
    .time_limit = 脚本加载或运行一帧允许的最长秒数
    .platform = 告诉游戏它运行在哪个平台：android、ios、windows、mac 或 linux
    .entry = 游戏文件夹的入口文件（默认为 config.json 指定的文件，否则为 src/main.lua）
    .xxtea_key = 游戏加密脚本的密钥（默认为引擎项目模板的密钥）
    .level = 关卡的 id、编号或文件
help-run =
    .about = 在窗口中检查场景，保存后自动重新加载；也可打开审查生成的 audit.json
    .record = 把试玩的输入保存到此文件，供 --replay 使用；之前的录制会保留在旁边
help-explain =
    .about = 列出某一帧（或范围内最差一帧）的 Draw Call 及其原因
    .budget = 任何一帧的 Draw Call 超过此值时以状态码 1 退出
    .texture_budget = 同上，针对纹理内存，例如 32M 或 512K
    .overdraw_budget = 同上，针对绘制面积，以画面面积的倍数计
    .vertex_budget = 同上，针对顶点数
help-audit =
    .about = 自动试玩游戏，按 Draw Call 给界面和布局排名
    .game = 游戏文件夹或 .lua 文件
    .seconds = 允许的时长；时间越长，试玩越多
    .output = 把 index.html、各界面和错误的回放以及回归测试脚本写到这里
    .new_engine = 再用此引擎运行每个界面和布局，说明迁移后会有什么变化
help-diff =
    .about = 比较两个场景或已保存的报告，说明哪些批次合并了、哪些被打断了
    .old = 场景，或 `explain --json` 写出的 .json 文件
    .new = 同上，修改之后的版本（某一侧单独指定引擎时，默认与 OLD 相同）
    .old_engine = 修改前一侧的引擎，代替 --engine
    .new_engine = 修改后一侧的引擎，代替 --engine；用于查看迁移后的变化
    .output = 把 before.png、after.png 和 difference.png 写到这里
    .skip_pictures = 不比较画面；帧数多且画面不同时更快
    .check = 任何一帧的数量增加时以状态码 1 退出
help-render =
    .about = 把某一帧（或范围内最差一帧）画成 PNG 文件；无需显示器
    .output = 要写入的文件
    .view = 显示内容：normal、batches、overdraw 或 stencil
    .draws = 画完这么多个 Draw Call 就停止
help-optimize =
    .about = 为游戏的源码和美术资源生成减少 Draw Call 的补丁
    .scene = .lua 文件或游戏文件夹（含 src/main.lua）
    .output = 把新增和修改的文件连同 changes.patch 写到这里
    .write = 就地修改，被替换的文件保存在 .batchlab 中
    .allow = 补丁可以改动的范围，后者包含前者：order（限定范围的全局 Z）、assets（图集、烘焙字体、换成精灵）、looks（画面的细微变化）
    .only = 只采用这些编号的建议
    .audit = 除指定的试玩之外，再优化 `audit` 在这么多秒内找到的界面
help-test =
    .about = 运行回归测试脚本，即名为 *_test.lua 的文件
    .paths = 测试文件，或要在其中查找测试的文件夹
    .filter = 只运行文件名或名称包含此文本的测试；可重复
    .list = 只列出测试，不运行
    .update = 写入缺失或不一致的快照
    .junit = 同时把结果写成 JUnit XML
    .failures = 失败时画面的保存位置（默认为测试旁的 failures/）
    .assets = 为所有测试和场景额外查找文件和 `require` 模块的位置；可重复
    .jobs = 同时运行的测试数（默认每个核心一个）
    .time_limit = 单个测试允许的最长秒数
help-puzzle =
    .about = 玩谜题、列出关卡或判定解答
    .level = 要在窗口中打开的关卡：id、编号或文件（默认为第一个未解开的关卡，否则打开地图）
help-list =
    .about = 列出关卡及其完成情况
help-show =
    .about = 显示关卡任务和你的工作副本的路径；无需显示器
help-hint =
    .about = 再给一条提示
help-check =
    .about = 判定解答；无需显示器
    .file = 场景文件；预测关卡则为每个 Draw Call 一行名称（默认为你的工作副本）
help-bench =
    .about = 分阶段测量每帧耗时；无需显示器
    .frames = 预热十帧之后要计时的帧数
help-new =
    .about = 生成入门场景、测试和编辑器设置；不覆盖任何文件
    .dir = 目标文件夹，不存在时会创建
help-capture =
    .examples =
        示例：
          batchlab capture > my-game/src/capture.lua
          print(require("capture").save())          在游戏中，等界面画出之后调用
          batchlab explain capture-1234.lua --assets my-game
    .about = 输出一个 Lua 模块，用于把真实游戏正在运行的场景存为场景文件
help-api =
    .about = 输出 API 参考：哪些可用、哪些不起作用、哪些缺失
    .definitions = 改为输出 LuaLS 定义
help-completions =
    .about = 输出 shell 补全脚本
    .shell = bash、elvish、fish、powershell 或 zsh
