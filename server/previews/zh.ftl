### 聊天软件中显示的 Heroboard 链接预览。参见 docs/translating.md。

arcade-text = 五款街机小游戏，可单人、合作或对战，无需注册。

daily-title = { $date } 每日一局
daily-text = 每款游戏每天一局，人人相同，UTC 零点截止。你能排第几？

invite-title = { $name } 邀请你玩{ $game }
invite-solo = { $name } 正在玩{ $game }
invite-from-nobody = 邀请你玩{ $game }
invite-text =
    { $free ->
        [0] { $variant }。座位已满。
       *[other] { $variant }。还有 { $free } 个空位，无需注册。
    }

replay-run = { $name } 的{ $game }：{ $score }
replay-unsolved = { $name } 的{ $game }
replay-duel = { $game }：{ $one } 对 { $other }
replay-party = { $name } 赢得{ $game } { $count } 人派对
replay-text = { $variant }。来看回放吧。
sealed-text = { $variant }。这是今天的每日一局，UTC 零点后公开。

ghost-title = { $name } 的{ $game }成绩是 { $score }，你能超过吗？
ghost-returned = { $name } 在{ $game }中以 { $score }战胜了影子，轮到你了！
ghost-unsolved = 这局{ $game }难倒了 { $name }，你能解开吗？
ghost-text = { $variant }。同样的开局，与对方的影子一较高下。

board-title = 英雄榜：{ $game } · { $variant }
board-daily = 每日一局
board-empty = 第一名虚位以待。
board-reported = 成绩由该游戏自行上报，未经验证。

embed-rank = 名次
embed-player = 玩家
embed-score = 成绩
embed-failed = 无法显示此榜单。

profile-title = { $name } 的 Heroboard 主页
profile-empty = 查看对局，或发起挑战。
profile-text = 登上 { $count } 个英雄榜，{ $game }排名第 { $rank }。

tournament-title = { $name }：{ $game }比赛
tournament-upcoming = { $time }（UTC）开赛，可随时加入或退出。
tournament-running = 比赛进行中，{ $time }（UTC）结束，可随时加入。
tournament-finished = 比赛已结束，来看 { $count } 名选手的成绩。

score-seconds = { $seconds } 秒
score-rating = { $score }
score-points = { $score } 分
score-moves = { $score } 步

game-grid-strike = 飞机游戏
game-sky-raid = 飞机大战
game-mines = 扫雷
game-link = 连连看
game-rabbit = 围住兔子

mode-solo = 单人
mode-coop = 合作
mode-versus = 对战
mode-party = 派对

level-arcade = 街机
level-classic = 经典
level-beginner = 初级
level-intermediate = 中级
level-expert = 高级
level-beginner-noguess = 初级无猜
level-intermediate-noguess = 中级无猜
level-expert-noguess = 高级无猜
level-wide = 宽版
level-easy = 简单
level-gravity = 重力
level-hard = 困难
level-custom = 自定义
