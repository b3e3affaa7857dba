### Heroboard in Simplified Chinese. The notes for translators are in en.ftl.

## The language itself

language-name = 简体中文

## The web page, before the client runs and after it has stopped

page-lang = zh-Hans
page-needs-script = 需要启用 JavaScript。
page-needs-webgl = 需要 WebGL。请开启图形加速，或换一个浏览器。
page-stopped = 程序已停止。重新加载即可回到对局。
page-graphics-lost = 浏览器中断了图形显示。重新加载即可回到对局。
page-loading = 正在加载…
page-reload = 重新加载
page-not-loaded = 加载失败。请检查网络后重新加载。
page-progress = 正在加载… { $percent }%

## Numbers, times and scores

number-thousands = { $thousands },{ $rest }
number-seconds = { $seconds }.{ $hundredths } 秒
number-minutes = { $minutes }.{ $hundredths }
number-moment = { $day } { $clock }（UTC）
number-whole-minutes = { $minutes } 分钟
number-hours = { $hours } 小时 { $minutes } 分
number-days = { $days } 天
number-moves = { $moves } 步

## Modes

mode-solo = 单人
mode-coop = 合作
mode-versus = 对战
mode-party = 派对

## Bots

bot-easy = 简单电脑
bot-normal = 普通电脑
bot-hard = 困难电脑

## How a match went for a player

outcome-won = 胜
outcome-lost = 负
outcome-draw = 平

## The periods of a board

period-all = 总榜
period-day = 日榜
period-week = 周榜
period-month = 月榜
period-all-best = 总榜新高
period-day-best = 日榜新高
period-week-best = 周榜新高
period-month-best = 月榜新高

## Any dialog

dialog-close = 关闭

## Any page and its lists

list-back = 返回
list-copy-link = 复制链接
list-share-link = 分享链接
list-not-offered = 此服务器没有提供，或链接有误。
list-no-such-page = 找不到页面
list-no-such-page-advice = 链接有误或不完整，请重新获取。
list-no-such-game = 找不到游戏
list-no-such-board = 找不到榜单
list-no-such-tournament = 没有这场比赛
list-no-such-player = 找不到玩家
list-no-such-player-advice = 账号已删除，或链接有误。
list-loading = 正在加载…
list-try-again = 重试
list-next = 下一页
list-previous = 上一页

## Notices at the foot of the screen

notice-unsaved = 无法保存，退出后将丢失：{ $cause }
notice-copied = 已复制
notice-copied-to-share = 已复制，粘贴到聊天中即可。
notice-saved = 已保存为 { $place }

## Connecting to a server

arrival-logged-out = 登录已失效
arrival-logged-out-why = 设置或修改了密码，或在其他窗口退出登录后，就会出现这种情况。
arrival-sign-in = 登录
arrival-lost-password = 如果忘记了密码，请联系服务器管理员。
arrival-private = 这是私人游戏厅
arrival-private-why = 请向管理员或成员索取链接或口令。
arrival-key = 口令或链接
arrival-come-in = 进入
arrival-wrong-key = 口令或链接有误，或已失效。
arrival-too-many-keys = 尝试次数太多。请等一分钟，或使用链接。
about-title = 关于本游戏厅
about-nothing = 管理员没有留下说明。
about-private = 这是私人游戏厅。你从这里分享的链接，一周内可让新玩家进入。
arrival-continue-as-a-guest = 以游客身份继续
arrival-connecting = 正在连接…
arrival-try-again = 重试

## The home screen

home-return = 返回对局
home-room-open = 你的房间还开着
home-match-on = 你的对局还在进行
home-more-games = 此服务器还有更多游戏，需要新版客户端。
home-settings = 设置
home-account = 账号
home-join-or-watch = 加入或观战
home-hero-board = 英雄榜
home-play-game = 玩{ $title }
home-modes-of-game = { $title }模式
home-modes = 模式
home-versus = 对战
home-find-a-rival = 寻找{ $title }的对手
home-modes-detail = 难度、双人模式
home-party = 派对：最多 { $seats } 人同玩
home-party-detail = 一个链接，大家都来。坚持到最后者胜。
home-host-a-party = 举办派对
home-moderate = 进入

## Choosing a game's mode and level

setup-custom = 自定义
setup-mode = 模式
setup-level = 难度
setup-how-to-play = 玩法
setup-hero-board = 英雄榜
setup-custom-unranked = 自定义棋盘不计入排名。
setup-public-solo = 允许任何人观战
setup-play = 开始
setup-with-a-person = 与真人
setup-invite-a-friend = 邀请好友
setup-quick-match-rated = 快速匹配（计积分）
setup-quick-match = 快速匹配
setup-with-a-bot = 与电脑
setup-play-with-a-bot = 与电脑玩
setup-public = 允许任何人加入或观战
setup-with-people = 与大家
setup-open-a-party = 开派对
setup-only-show = 本屏幕只展示，不参赛
setup-show-boards = 观众可以看到竞速的棋盘
setup-with-bots = 与电脑

## Two at one device

pair-title = 双人同机
pair-player = 玩家 { $number }
pair-tag = { $number }P
pair-arrows = 方向键
pair-keys = { $steer } 移动，{ $fire } 开火。有炸弹时按 [{ $bomb }]。
pair-keys-of = 玩家 { $number }：{ $keys }
pair-has-a-pad = 也可以用手柄。
pair-name = 玩家 2 的名字
pair-somebody-else = 更换玩家 2
pair-note = 玩家 2 有自己的纪录，本设备会记住这位玩家。同机对战不计等级分。
pair-new-guest = 新游客
pair-sign-in-note = 你将在本设备上作为玩家 2 保持登录，直到被移除。
pair-forget = 移除玩家 2
pair-forget-note = 本设备将不再记住 { $name }。如果是游客，之后将无法找回纪录。
pair-forget-now = 立即移除
pair-same-player = { $name } 已经是玩家 1。
pair-signed-out = { $name } 已在本设备上退出登录。
pair-second-lost = 玩家 2 失去了座位。{ $cause }

## Gamepads

pad-plugged-in = 已连接手柄。按 A 确认，按 B 返回。
pad-pulled-out = 手柄已断开。
pad-help = 使用手柄时，A 开火或选择，B 放炸弹、插旗或提示。Start 暂停或重开，Select 离开。

## How to play

help-puzzle-keys = { $restart } 重新开始 · { $leave } 离开 · F11 全屏
help-shooter-keys = { $pause } 暂停 · { $restart } 重新开始 · { $leave } 离开 · F11 全屏

## Joining or watching a room

rooms-got-an-invite = 收到邀请了？
rooms-join = 加入
rooms-code-or-link = 房间号或链接
rooms-bad-code = 请输入六位房间号（如 K7MX3P）或完整的链接。
rooms-public-rooms = 公开房间
rooms-none-advice = 可以在任一游戏的“模式”页开一间。
rooms-none = 暂时没有公开房间
rooms-join-or-watch = 加入或观战
rooms-watch = 观战
rooms-sit-down = 入座
rooms-waiting = 等待中
rooms-playing = 进行中
rooms-detail-spectators = { $detail } · { $count } 人观战
rooms-between-names = 、

## Quick match

queue-cancel = 取消
queue-nobody-yet = 暂时没有人。可以继续等，或与电脑玩（不计排名）。
queue-play-with-a-bot = 与电脑玩
queue-play-meanwhile = 边单人玩边等
queue-on-standby = 有对手时会通知你。
queue-back-in-queue = 对方未能参加对局，已为你重新排队。
queue-looking = 正在寻找玩家…
queue-resuming = 稍后会自动继续寻找。

## Who is here

meet-who-is-here = 在线大厅
meet-online = { $count } 人在线
meet-first-here = 你是第一个到的
meet-teaser = 挑战与比赛
meet-bring-somebody = 有对手才更好玩。请朋友扫码，或把链接发给他们。
meet-arcade-code = 本站的二维码
meet-share = 分享
meet-big-screen = 大屏幕
meet-waiting = { $count } 人在等对手
meet-join = 应战
meet-on-standby = 你正在等对手
meet-waiting-for = 你在等：{ $game }
meet-stop-waiting = 不再等待
meet-tournament = 比赛：{ $name }
meet-host-a-tournament = 举办比赛
meet-live = 正在对局
meet-matches-to-watch = { $count } 场对局可观战
meet-duel = { $one } 对 { $other }
meet-in-a-match = 对局中
meet-free = 空闲

## Challenging a player

challenge-challenge = 挑战
challenge-player = 挑战 { $name }
challenge-stakes = 是否计分
challenge-rated = 积分赛
challenge-friendly = 友谊赛
challenge-how = 对方在任何页面都能看到，并有五分钟时间回应。
challenge-send = 发出挑战
challenge-own-link = 这是你自己。把本页链接发给别人，对方就能向你挑战。

## Being asked to play

call-challenge = { $name } 向你挑战
call-table = 你与 { $name } 的对局已就绪
call-seat = 有房间为你留了座位
call-rival = 对手来了
call-ends-your-game = 接受后，当前的游戏将结束。
call-accept = 接受
call-decline = 拒绝
call-not-now = 暂不

## Tournaments

tournament-tournament = 比赛
tournament-tournaments = 比赛
tournament-new = 新比赛
tournament-name = 名称（可不填）
tournament-default-name = { $game }擂台赛
tournament-bad-name = 不能使用这个名称。名称最多 40 个字。
tournament-length = 时长
tournament-start = 开始时间
tournament-now = 现在
tournament-make = 创建比赛
tournament-none = 还没有比赛
tournament-rules = 随时可以加入或退出。胜 2 分，平 1 分；两连胜之后得分加倍。不影响积分。
tournament-upcoming = 即将开始
tournament-running = 进行中
tournament-starts-in = { $time } 后开始
tournament-ends-in = { $time } 后结束
tournament-ended = 已于 { $day } 结束
tournament-over = 比赛已结束
tournament-by = { $name } 举办
tournament-players = { $count } 人
tournament-join = 参加比赛
tournament-play-on = 继续比赛
tournament-take-a-break = 休息一下
tournament-looking = 正在寻找下一位对手…
tournament-stay-for-start = 已报名。请留在本页等待开赛。
tournament-missed = 你未及时准备，已为你暂停配对。
tournament-standings = 排名
tournament-nobody-yet = 还没有人参加。
tournament-nobody-scored = 没有人得分。
tournament-leaders = 只看前列
tournament-everybody = 查看全部
tournament-points = { $points } 分
tournament-sheet = { $played } 局 { $wins } 胜
tournament-on-a-streak = { $detail } · 连胜 ×2
tournament-gained = +{ $points } 分
tournament-not-counted = 不计分：比赛已结束，或对局被取消。
tournament-next-rival = 下一位对手
tournament-goes-on = { $seconds } 秒后继续配对

## The screen for a wall

tv-scan-to-play = 扫码来玩
tv-no-match = 下一场对局将在这里播出。

## The daily deal

daily-title = 每日一局
daily-open = 今日各局
daily-progress = 每日一局：已玩 { $played }/{ $all }
daily-best-place = 最佳第 { $rank } 名
daily-streak = 连续 { $days } 天
daily-no-streak = 从今天开始连续挑战
daily-next = { $time }后更新
daily-rules = 所有人的开局都相同，UTC 零点更新。每天任玩一局，即可保持连续天数。
daily-play = 玩今天的{ $title }
daily-go-on = 继续今天的{ $title }
daily-play-again = 再试今天的{ $title }
daily-practise-game = 练习今天的{ $title }
daily-first-try = 只计第一次
daily-best-try = 取最好成绩
daily-under-way = 仍在进行
daily-no-place = 已玩，未上榜
daily-place = 第 { $rank }/{ $total } 名 · { $score }
daily-board = 每日榜
daily-sealed-note = 今天的回放和影子将在 UTC 零点后公开。
daily-winners = 昨日冠军
daily-no-winners = 昨天无人上榜。今天的冠军和回放明天会出现在这里。
daily-practice = 每日一局 · 练习
daily-practise = 练习
daily-missed = 今天的机会已用完，明天会有新的一局。
daily-other-deals = 其他各局
daily-share = 分享今日成绩
daily-line = Heroboard 每日一局 { $date }：{ $results }
daily-line-ranked = { $game } { $score }（第 { $rank } 名）
daily-line-missed = { $game }未上榜

## Ghosts

ghost-title = 挑战影子
ghost-beat-this = 挑战这局
ghost-rules = 开局完全相同，这一局会作为影子与你同场较量。成绩不计入英雄榜。
ghost-of = { $name } 的影子
ghost-not-solved = 未解开
ghost-has-beaten = 这一局战胜了 { $name } 的影子（{ $score }）。
ghost-has-raced = 这一局挑战过 { $name } 的影子（{ $score }）。
ghost-ahead = 领先 { $points }
ghost-behind = 落后 { $points }
ghost-tied = 持平
ghost-beaten = 战胜影子！
ghost-wins = 影子获胜
ghost-score = { $ghost }：{ $score }
ghost-send = 发给朋友
ghost-send-back = 回敬对方
ghost-line = 我的{ $game }成绩是 { $score }，你能战胜我的影子吗？
ghost-line-beaten = 我在{ $game }中以 { $score } 战胜了影子，轮到你了！
ghost-line-unsolved = 这局{ $game }难倒了我，你能解开吗？

## The hero board

board-game = 游戏
board-players = 选手
board-people = 真人
board-bots = 机器人
board-rules = 规则
board-rules-version = 第 { $version } 版
board-current = 现行
board-save-as-csv = 导出 CSV
board-find-me = 找到我
board-top = 榜首
board-total = 共 { $total } 名
board-change = 切换
board-choose-a-board = 选择榜单
board-show = 查看
board-hero-board = 英雄榜
board-final-standings = 最终排名
board-resets = { $day } 00:00（UTC）重置
board-later = 下一期
board-earlier = 上一期
board-nobody-played = 无人上榜
board-no-heroes-yet = 还没有英雄
board-no-heroes-yet-advice = 第一名虚位以待。
board-podium = 领奖台
board-own-record = 你 · { $detail }
board-watch-the-replay = 观看回放
board-tally = 胜、负、平
board-rating-legend = 积分下方为胜–负–平场数。带 ? 的积分尚未稳定。
board-source = 成绩来源
board-our-games = Heroboard
board-of-app = 榜单
board-reported = 成绩由该游戏自行上报，未经验证。

## A player's profile

profile-bot = 机器人
profile-guest = 游客
profile-member = 正式玩家
profile-all-time-bests = 历史最佳
profile-no-records = 还没有上榜。
profile-matches = 对局记录
profile-block = 屏蔽
profile-unblock = 取消屏蔽
profile-blocked = { $name } 不能再向你挑战了。
profile-your-score = 你对阵此人：{ $wins } 胜 { $losses } 负 { $draws } 平
profile-rated-matches = 全部积分对局：{ $wins } 胜 { $losses } 负 { $draws } 平
profile-rating-over-time = 积分走势
profile-podiums = 领奖台
profile-no-matches-yet = 还没有对局
profile-player = 玩家
profile-moderate = 管理
profile-match-with = { $game } · 与 { $name }
profile-match-against = { $game } · 对 { $name }
profile-match-among = { $game } · { $count } 人

## The account

account-log-out = 退出登录
account-delete-this-player = 删除此玩家
account-not-deleted = 没有删除任何内容：这台设备的登录已失效。请登录后再删除。
account-log-out-note = 纪录会保留。这台设备将以新游客的身份继续。
account-log-out-now = 确认退出
account-delete-note = 你的名字、纪录和积分将被永久删除。
account-delete-for-good = 永久删除
account-rename = 改名
account-records = 我的纪录与对局
account-listed = 在“在线大厅”中显示我
account-challenges = 允许他人向我挑战
account-is-blocked = 已屏蔽
account-save-my-data = 保存我的数据
account-guest-note = 你现在是游客。设置密码后，所有纪录都会保留，并可在任何设备上登录。
account-sign-in = 登录
account-sign-in-warning = 这台设备上的游客身份将被替换。如需保留，请先为它设置密码。
account-account = 账号
account-add-a-password = 设置密码
account-change-password = 修改密码
account-show-password = 显示密码
account-name = 名字
account-password = 密码
account-continue = 继续
account-current-password = 当前密码
account-new-password = 新密码
account-password-rule = 至少 8 个字符。登录名是 { $name }。
account-save-password = 保存密码
account-password-saved = 密码已保存，可在任何设备上登录。
account-your-name = 你的名字
account-renamed = 你的名字已改为 { $name }
account-keep-records = 浏览器可能会清除游客身份，设置密码即可保住纪录。
account-may-be-cleared = 浏览器可能会清除游客身份，纪录也会随之丢失。Safari 在一周未访问后就会清除。

## Carrying a player to another device

transfer-title = 换设备玩
transfer-from-here = 从本设备转出
transfer-how = 在另一台设备上也以 { $name } 的身份游玩。转移码十分钟内有效，只能用一次，请勿给别人看。
transfer-show = 显示转移码
transfer-copy = 复制链接
transfer-to-here = 转入本设备
transfer-code = 另一台设备的转移码
transfer-linked = 这个链接会让你以创建者的身份登录。请确认它是你自己创建的。
transfer-replaces = 本设备将不再记住当前的游客 { $name }。
transfer-have-code = 使用转移码
transfer-claim = 在这里玩

## Settings

settings-connect = 连接
settings-other-server = 其他服务器或链接
settings-bad-address = 请输入主机名、主机:端口、网址或邀请链接。
settings-language = 语言
settings-language-of-system = 跟随系统
settings-volume-heading = 音量 { $percent }%
settings-volume = 音量
settings-mute = 静音
settings-play = 游戏
settings-full-screen = 全屏
settings-reduce-motion = 减少动画和闪光
settings-question-marks = 插旗后可再标“?”
settings-server = 服务器
settings-about = 关于
settings-credits = Heroboard { $version }，MIT 许可证。字体：Exo 2（SIL OFL）。动物图案：Twemoji，由 Twitter, Inc. 及其他贡献者创作（CC BY 4.0）。
settings-keys = 按键
settings-press-a-key = 请按键…
settings-reset-keys = 恢复默认按键
settings-only-key = { $key } 是“{ $action }”唯一的按键，请先为它设置其他按键。
settings-settings = 设置

## What a key can be bound to

action-up = 上
action-down = 下
action-left = 左
action-right = 右
action-fire = 开火、选择
action-bomb = 炸弹、插旗、提示
action-pause = 暂停
action-restart = 重新开始
action-leave = 离开

## Keys on the keyboard

key-space = 空格
key-enter = 回车
key-up = 上键
key-down = 下键
key-left = 左键
key-right = 右键

## A room, and the bar at its top

room-player-left = { $name } 已离开房间
room-player-out = { $name } 已退出本局
room-leave = 离开
room-how-to-play = 玩法
room-unmute = 取消静音
room-mute = 静音
room-new-game = 重新开始
room-pause = 暂停
room-result = 结果
room-detail-replay = 回放 · { $detail }
room-detail-watching = 观战中 · { $detail }
room-bad-link = 网络差
room-ping = 延迟
room-got-it = 知道了
room-what-next = 接下来玩什么？
room-play-this = 就玩这个
room-watch = 观战
room-play-here = 在这里继续
room-reload = 重新加载
room-try-again = 重试
room-back = 返回
room-connecting = 正在连接…
room-cancel = 取消
room-waiting-for-one = 等待对方准备
room-waiting-for-several = 等待其他玩家准备
room-detail-spectators = { $detail } · { $count } 人观战
room-ping-ms = { $ms } ms

## A room before its match

lobby-how-to-play = 玩法
lobby-watching = 你正在观战。玩家准备好后即开始。
lobby-match-found = 匹配成功！请在 { $seconds } 秒内准备
lobby-challenge-sent = 挑战已发出，{ $time } 后失效
lobby-rated = 这个房间的每一局都计积分。
lobby-invited = 已邀请，尚未回应
lobby-ready = 准备
lobby-other-game = 换个游戏
lobby-waiting-for-friend = 等待好友加入
lobby-away = 已离线
lobby-is-ready = 已准备
lobby-is-not-ready = 未准备
lobby-free-the-seat = 腾出座位
lobby-own-seat = 你 · { $readiness }
lobby-invite-a-friend = 邀请好友
lobby-copy-code = 复制房间号
lobby-local-link = 此链接只能在本机打开。要邀请同一网络里的好友，请用 --listen 0.0.0.0:{ $port } 启动服务器，再通过本机的局域网地址访问。
lobby-other-version = 服务器与此客户端的版本不同，仍可继续游戏。
lobby-reload-to-upgrade = 重新加载以升级
lobby-qr-code = 二维码
lobby-boards-shown = 在这个房间里，观众能看到你的棋盘，比赛不计积分。
party-boards-shown = 在这个房间里，观众能看到你的棋盘。
lobby-free-seats =
    { $count ->
        [1] 空位
       *[other] { $count } 个空位
    }

## A party

party-play-bots = 挑战 { $bots } 个电脑
party-invite = 扫码加入
party-seats-taken = 玩家 { $taken }/{ $seats }
party-players = 玩家
party-host = 房主
party-you-host = 你是房主。人到齐后就可以开始。
party-hosted-by = { $name } 是房主，由房主开始对局。
party-no-host = 第一位到场的玩家将成为房主。
party-now-host = 你现在是房主了
party-start = 开始（{ $count } 人）
party-needs-two = 等待玩家加入
party-waiting-for-host = 等待房主开始
party-waiting-room = 等候室
party-add-bots = 添加电脑
party-bots = 数量
party-add-these-bots = 添加 { $count } 个电脑
party-remove-player = 移出 { $name }
party-remove-question = 要移出 { $name } 吗？
party-remove-cost = 对方将无法再回到这个派对。
party-remove-answer = 确定移出
party-sitting-out = 下一局你就能上场。
party-interrupted = 对局曾中断
party-goes-on = 多数玩家回来后继续，或在 { $seconds } 秒后自动继续。
party-place-of = 第 { $place } 名（共 { $players } 人）
party-this-match = 本局
party-the-evening = 总分
party-knockouts = 击败 { $count }
party-points = { $count } 分
party-wins = { $count } 胜
party-points-rule = 每参加一局得 1 分，每胜过一名对手再得 1 分。

## Emotes

emote-emotes = 表情
emote-mute = 屏蔽表情
emote-from = { $name } 说
emote-hi = 你好！
emote-nice = 漂亮！
emote-wow = 哇！
emote-oops = 哎呀！
emote-thanks = 谢谢！
emote-gg = 打得好

## The countdown

countdown-name = 倒计时
countdown-race = 大家题目相同，先解开者获胜。
countdown-race-shown = 大家题目相同。观众能看到你的棋盘。
countdown-touch = 在任意位置拖动即可飞行，自动开火。
countdown-arrows = 方向键飞行 · { $fire } 开火
countdown-keys = { $steer } 飞行 · { $fire } 开火
countdown-pad = 摇杆移动 · A 开火
countdown-pair = 1P：{ $steer }、{ $fire } · 2P：方向键、{ $enter }

## A pause, or a lost connection

pause-partner-flies-on = 你已结束本局。队友结束后即可看到结果。
pause-reconnecting = 正在重新连接…
pause-reconnecting-advice = 与服务器的连接已断开，恢复后会自动回来。
pause-stop-waiting = 不再等待
pause-away-forfeits = 若 { $seconds } 秒内未返回，将被判负。
pause-away-waits = 对局将再等待 { $seconds } 秒。
pause-away = { $name } 掉线了
pause-flying-alone = 队友已退出本局，你将独自继续。
pause-asked-by = { $name } 请求暂停。
pause-interrupted = 对局曾中断，进度已保留。
pause-goes-on = 大家都准备好后继续，或在 { $seconds } 秒后自动继续。
pause-paused = 已暂停
pause-resume = 继续
pause-give-up = 认输
pause-end-the-run = 结束本局
pause-settings = 设置
pause-new-game = 重新开始
pause-why-and-outlook = { $why }{ $outlook }

## The question before a match is ended

quit-leave-question = 要离开对局吗？
quit-leave-answer = 离开房间
quit-restart-question = 要重新开始吗？
quit-restart-answer = 确定重新开始
quit-give-up-question = 要认输吗？
quit-give-up-answer = 确定认输
quit-end-run-question = 要结束本局吗？
quit-end-run-answer = 确定结束
quit-keep-playing = 继续游戏
quit-give-up-but-stay = 认输，留在房间
quit-key-hint = 也可以按 { $key }。
quit-cost-offline = 对局只会等待一段时间。在此之前，可以从首页返回。
quit-cost-rating = 这将判负，并降低你的积分。
quit-cost-loss = 这将判负。
quit-cost-pair = 本局将判玩家 2 获胜。
quit-host-question = 要离开派对吗？
quit-keep-hosting = 继续主持
quit-cost-host = 将由一名玩家接任房主。观看房间 { $code } 即可重新主持。
quit-cost-party = 你的这一局到此结束。
quit-cost-partner = 你的队友将独自继续。
quit-cost-run = 本局到此结束，得分会保留。
quit-cost-board = 这一局的进度将会丢失。
quit-cost-only-try = 今天只有这一次计入排名，之后都算练习。

## The result

result-hide-the-result = 收起结果
result-sign-prompt = 英雄，请留下你的大名：
result-sign = 签名
result-keep-records = 保住我的纪录
result-invite-somebody-else = 邀请其他人
result-play-again = 再来一局
result-ready = 准备
result-accept-the-rematch = 接受再战
result-rematch = 再战一局
result-other-game = 换个游戏
result-hero-board = 英雄榜
result-replay = 看回放
result-player-joined = { $name } 已加入。
result-player-gone = { $name } 已离开。
result-players-gone = { $count } 人已离开。
result-players-joined = { $count } 人已加入。
result-next = 下一局：{ $game }
result-rounds = { $rounds } 局
result-called-off = 对局作废
result-draw = 平局
result-winner = { $name } 获胜
result-victory = 胜利！
result-defeat = 落败
result-new-record = 新纪录！
result-solved = 成功！
result-game-over = 游戏结束
result-reason-resigned = 一方认输
result-reason-abandoned = 有玩家未能返回
result-reason-time-limit = 时间到
result-reason-aborted = 服务器中止了对局
result-unranked-custom = 自定义棋盘不计入排名。
result-unranked-bot = 有电脑参与的对局不计入排名。
result-unranked-friendly = 友谊赛：只有快速匹配才计积分。
result-unranked-too-fast = 速度超出人手极限，不计入排名。
result-unranked-deleted = 有玩家的账号已删除，不计入排名。
result-unranked-removed = 管理员已作废本局或封禁了其中的玩家，不计入排名。
result-unranked-in-review = 成绩名列前茅！管理员审核通过后即可上榜。
result-unranked-ghost = 开局已知，不计入排名。
result-unranked-practice = 练习：只有第一次计入排名。
result-rating = 积分 { $rating }（{ $change }）
result-provisional = 多打几场积分赛，? 就会消失。
result-limit-new-rival = 积分超过 1700 后，只有战胜完整打过五场积分赛的对手才会加分。
result-limit-same-rival = 积分超过 1700 后，一天内从同一对手处最多获得三场胜利的积分。

## The controls of a replay

replay-position = 进度
replay-watch-again = 再看一遍
replay-play = 播放
replay-pause = 暂停
replay-speed = 速度 { $speed }
replay-download = 下载

## Reporting a player

report-report = 举报
report-player = 举报 { $name }
report-title = 向管理员举报
report-what-about = { $name } 有什么问题？
report-who = 举报谁？
report-not-sure = 不确定
report-why = 原因
report-cheating = 作弊
report-bad-name = 名字不当
report-other = 其他
report-details = 你看到了什么？
report-needs-details = 请简单写几句。
report-who-sees = 只有管理员能看到举报人。
report-send = 提交举报
report-sent = 谢谢，管理员会查看。
report-reason = { $complaint }：{ $details }

## Messages to a player

news-title = 给你的消息
news-got-it = 知道了
news-held = 你的成绩正在审核
news-held-why = 它位居历史前列，管理员审核后才会上榜。
news-approved = 你的成绩已上榜
news-approved-why = 管理员已审核通过。
news-removed = 你的成绩已被移除
news-removed-why = 管理员作废了这一局。如果你有次好成绩，它会顶替上榜。
news-voided = 一场对局已作废
news-voided-why = 管理员已为双方撤销这场对局。
news-points-back = 积分已退还
news-points-back-why = 曾从你这里赢走积分的玩家已被封禁。
news-renamed = 你的名字已被修改
news-renamed-why = 管理员已将你的名字改为 { $name }。如果你有密码，请用新名字登录。

## Moderation: the screen and its tabs

moderation-title = 管理
moderation-queue = 待处理
moderation-players = 玩家
moderation-log = 日志
moderation-waiting = { $count } 项待处理
moderation-only = 仅限管理员
moderation-only-advice = 管理员由服务器主人指定。如果你是管理员，请先登录。
moderation-own-case = 此事与你有关，须由其他管理员处理。
moderation-open-file = { $name } 的档案

## Moderation: the queue

reports-none = 没有待处理的事项
reports-none-advice = 玩家的举报、系统的标记和待审核的纪录都会出现在这里。
reports-report = 玩家举报
reports-flag = 系统标记
reports-review = 待审核的纪录
reports-review-why = 它将进入历史前列，通过审核后才会上榜。
reports-written = { $name } 写道：“{ $reason }”
reports-result = 结果：{ $result }
reports-ban-player = 封禁 { $name }
sign-pace = 用时 { $time }，接近人力极限 { $floor }。
sign-evenness = 操作节奏像时钟一样均匀：间隔只相差 { $percent }%。低于 { $least }% 不像真人。
sign-leap = 成绩为 { $score }，远超该玩家的次好成绩 { $best }。
sign-easy-wins = 一天之内，该玩家有 { $count } 场积分赛是因对手早早认输而获胜。
sign-unknown = 有一项迹象需要新版客户端才能显示。

## Moderation: finding a player

search-find = 查找
search-name-or-id = 名字或 ID
search-hint = 输入名字的一部分即可。
search-nobody = 没有找到
search-more = 可能还有更多结果，请输入更完整的名字。

## Moderation: a player's file

file-title = 玩家档案
file-banned = 已封禁
file-deleted = 账号已删除
file-moderator = 管理员
file-name-locked = 名字已锁定
file-since = { $day } 加入。
file-address-shared = 共有 { $count } 名玩家使用这个网络地址（同学或家人可能共用）。
file-barred-until = { $time } 之前，此地址不能创建新游客。
file-log = 相关日志
file-export = 导出数据
file-rivals = 30 天内的对手
file-no-rivals = 这段时间没有积分赛。
file-rivals-legend = 数字为该玩家从对手处净得的积分，下方为胜–负–平场数。
file-unplayed = { $count } 场早早认输
file-ranked = 已计入排名
file-in-review = 待审核
file-removed = 已移除
file-too-fast = 过快，不计排名

## Moderation: acts. Each has a name for its button, what it does, and the button that does it

act-ban = 封禁
act-ban-effect = { $name } 将无法再游戏，并从榜单移除。对手 30 天内输掉的积分会退还。
act-ban-yes = 确认封禁
act-unban = 解封
act-unban-effect = { $name } 可以重新游戏。已退还给对手的积分不会收回。
act-unban-yes = 确认解封
act-unbar = 解除地址限制
act-unbar-effect = { $name } 的网络地址可以重新创建游客。
act-unbar-yes = 确认解除
act-rename = 改名
act-rename-effect = { $name } 将改用新名字，且名字会被锁定。旧名字任何人都不能再用。
act-rename-yes = 确认改名
act-lock = 锁定名字
act-lock-effect = { $name } 将不能再自行改名。
act-lock-yes = 确认锁定
act-unlock = 解锁名字
act-unlock-effect = { $name } 可以重新自行改名。
act-unlock-yes = 确认解锁
act-reset = 重置密码
act-reset-effect = { $name } 将在所有设备上退出登录，须由你转告新密码。请先确认对方身份。
act-reset-yes = 确认重置
act-delete = 删除玩家
act-delete-effect = { $name } 的名字、纪录和积分将被删除，无法恢复。
act-delete-yes = 永久删除
act-void = 作废
act-void-run-effect = 这一局将从榜单移除，由该玩家的次好成绩顶替。之后可以恢复。
act-void-rated-effect = 双方因这场对局产生的积分变化将被撤销，无法恢复。
act-void-yes = 确认作废
act-approve = 通过
act-approve-effect = 成绩将上榜，并通知该玩家。
act-approve-yes = 确认通过
act-restore = 恢复
act-restore-effect = 这一局将重新计入排名，并通知该玩家。
act-restore-yes = 确认恢复
act-dismiss = 忽略
act-dismiss-effect = 它将移出队列，玩家和对局都不受影响。
act-dismiss-yes = 确认忽略
act-remove = 移除
act-remove-effect = { $name } 将从此榜单的所有周期中移除，直到再次上报成绩。此操作无法撤销。
act-remove-yes = 确认移除
act-app-ban-effect = { $name } 将从该游戏的所有榜单上消失，其成绩也会被拒收。可在日志中撤销。
act-app-unban-effect = { $name } 的记录将恢复，其成绩也将重新计入。
act-app-rename-effect = { $name } 将获得新名字，该游戏无法再更改。
act-reason = 理由（可不填）
act-new-name = 新名字
act-bar = 同时禁止新游客
act-bar-unknown = 不知道该玩家的网络地址，无法限制新游客。
act-bar-days = { $days } 天
act-done = 已完成。
act-done-ratings = 已完成，更正了 { $count } 项积分。
act-password-title = 新密码
act-password-once = 请转告该玩家。密码只显示这一次。
act-password-copy = 复制
act-password-done = 已记下

## Moderation: the log

log-empty = 还没有任何操作
log-one-player = 只显示与一名玩家有关的操作。
log-show-all = 显示全部操作
log-by-moderator = #{ $number } · 操作人 { $name } · { $time }
log-by-host = #{ $number } · 服务器主人 · { $time }
log-reason = 理由：{ $reason }
log-names = 由 { $old } 改为 { $new }。
log-barred = 该地址被限制 { $days } 天。
log-ratings = 更正了 { $count } 项积分。
log-records = { $count } 个周期的纪录有变动。
log-ban = 封禁玩家
log-unban = 解封玩家
log-unbar = 解除地址限制
log-rename = 修改名字
log-lock = 锁定名字
log-unlock = 解锁名字
log-reset = 重置密码
log-export = 导出玩家数据
log-delete = 删除玩家
log-grant = 任命管理员
log-revoke = 撤销管理员
log-void = 作废对局
log-approve = 通过成绩
log-dismiss = 忽略举报或标记
log-add-app = 添加了应用
log-replace-app-key = 更换了应用密钥
log-revoke-app-key = 吊销了应用密钥
log-delete-app = 删除了应用
log-remove-record = 移除了记录
log-unknown = 其他操作

## What went wrong, and what to do about it

error-unreachable = 无法连接服务器
error-unreachable-advice = 请检查网络，并确认服务器正在运行。
error-upgraded = 服务器已升级
error-upgraded-advice-browser = 请重新加载以获取新版本，座位和记录都会保留。
error-upgraded-advice-desktop = 此客户端无法识别它。请检查地址、安装新版客户端，或改用浏览器。
error-restarting = 服务器正在重启
error-restarting-advice = 对局已保存，服务器恢复后即可继续。
error-room-full = 房间已满
error-room-full-advice = 座位已满，但你可以观战。
error-kicked = 你已被房主移出
error-kicked-advice = 你无法再回到这个派对。
error-not-host = 只有房主可以这样做
error-not-host-advice = 等候室里戴皇冠的是房主。
error-not-a-party = 只有派对可以这样做
error-not-a-party-advice = 可以从首页举办派对。
error-too-few = 派对至少需要两名玩家
error-too-few-advice = 请邀请好友，或添加电脑。
error-bad-bot = 坐不下这么多电脑
error-bad-bot-advice = 请少添加几个。
error-bad-emote = 服务器不支持这个表情
error-bad-emote-advice = 请换一个。
error-cannot-follow = 无法观看这片战场
error-cannot-follow-advice = 出局后才能观看其他玩家。
error-no-room = 找不到房间
error-no-room-advice = 房间已关闭，或房间号有误。请重新获取邀请。
error-replaced = 你已在别处进入
error-replaced-advice = 你的座位已转到另一个窗口或设备。
error-no-show = 对局未能开始
error-no-show-advice = 有人未能及时准备，积分不受影响。
error-declined = 挑战被拒绝了
error-declined-advice = 换个人试试，或者快速匹配。
error-challenge-ended = 挑战已失效
error-challenge-ended-advice = 挑战已被撤回，或未及时得到回应。
error-not-accepting = 对方不接受挑战
error-not-accepting-advice = 你仍可以把房间链接发给对方。
error-tournament-full = 比赛人数已满
error-tournament-full-advice = 你仍可以观战。
error-too-many-tournaments = 比赛太多了
error-too-many-tournaments-advice = 每人最多同时举办两场，请等其中一场结束。
error-banned = 该玩家已被封禁
error-banned-advice = 如有疑问，请联系服务器管理员。
error-logged-out = 登录已失效
error-logged-out-advice = 请重新登录，或以游客身份继续。
error-replay-expired = 回放已过期
error-replay-expired-advice = 只有纪录的回放会永久保留。
error-no-match = 找不到对局
error-unfinished = 对局尚未结束
error-unfinished-advice = 请在对局结束后再打开链接。
error-sealed = UTC 零点后公开
error-sealed-advice = 这是今天的每日一局，回放和影子要等今天结束后才公开。
error-no-ghost = 这一局没有影子
error-no-ghost-advice = 只有正常结束的单人对局才能挑战。
error-busy = 服务器繁忙
error-busy-advice = 数据不会丢失，请稍后再试。
error-rate-limited = 操作过于频繁
error-rate-limited-advice = 请稍后再试。
error-name-taken = 这个名字已被使用
error-name-taken-advice = 已有人使用相同或相似的名字，或它已被管理员收回。请换一个。
error-bad-name = 不能使用这个名字
error-bad-name-advice = 名字须为 1–20 个可见字符，不能冒充官方或管理员，也不能含有屏蔽词。
error-bad-password = 不能使用这个密码
error-bad-password-advice = 密码须为 8–256 个字符。
error-too-many-rooms = 你开的房间太多了
error-too-many-rooms-advice = 请先结束或离开其中一间。
error-left-queue = 已停止寻找
error-left-queue-advice = 你已在另一个窗口开始对局、重新匹配或取消了匹配。
error-bad-board = 无法生成这个棋盘
error-wrong-password = 名字或密码错误
error-wrong-password-advice = 请重试。
error-no-record = 你还没有上榜
error-no-record-advice = 先完成一局排名赛吧。
error-no-transfer = 转移码无效
error-no-transfer-advice = 可能输错了、已用过或已过期。请在另一台设备上重新生成。
error-name-locked = 你的名字已被锁定
error-name-locked-advice = 只有管理员可以修改。
error-barred = 此网络暂不接受新游客
error-barred-advice = 管理员已在几天内禁止此网络创建新游客。如果你有密码，仍可登录。
error-cooling-down = 请稍作休息
error-cooling-down-advice = 你连续多次在开局前离开。倒计时结束后将自动开始匹配：
error-bad-report = 无法提交举报
error-bad-report-advice = 理由须为 1–500 个字符，且不能举报自己或电脑。
error-forbidden = 你无权这样做
error-forbidden-advice = 只有管理员可以操作，且不能处理与自己有关的事。有些操作只有服务器主人可以执行。
error-no-report = 它已不在队列中
error-no-report-advice = 其他管理员已经处理过了。
error-not-applicable = 现在无法这样做
error-not-applicable-advice = 可能已有人处理过，或其中的玩家已被封禁或删除。
error-other = 操作失败
error-logged-out-button = 登录或以游客身份继续
error-left-queue-button = 重新匹配
error-on-one-line = { $what }：{ $advice }

## All shooters

shooter-fire = 开火
shooter-bomb = 炸弹

## All puzzles

race-zoom-out = 缩小
race-zoom-in = 放大
race-board-turned = 棋盘已转置
race-last-minute = 还剩 { $seconds } 秒，届时领先者获胜
race-boards-hidden = 比赛结束后才会显示棋盘
race-time = 用时
race-own-name = { $name }（你）
race-frozen = 冻结 { $seconds } 秒
race-party = 大家题目相同，按完成先后排名。第一名产生后，比赛还会继续一段时间。
race-closes = 比赛将在 { $seconds } 秒后结束
race-finished = 你是第 { $place } 名！比赛将在 { $seconds } 秒后结束
race-gave-up = 退出
race-show-board = 查看 { $name } 的棋盘
race-pick-a-board = 选择名字即可查看对方的棋盘

## Grid Strike

grid-strike-you = 你
grid-strike-breakthrough-in = { $seconds } 秒后突破防线
grid-strike-incoming = 敌袭 ×{ $raiders }
grid-strike-round-won = 本局获胜
grid-strike-round-lost = 本局失利
grid-strike-round-drawn = 本局平局
grid-strike-next-round = { $seconds } 秒后开始第 { $round } 局
grid-strike-partner-flies-on = 你已出局，队友仍在战斗。
grid-strike-blocked = 抵消
grid-strike-attack = 突袭 ×{ $sent }
grid-strike-broke-through = 防线被突破！
grid-strike-diagonal-beams = 斜向光束
grid-strike-triple-beam = 三向光束
grid-strike-extra-life = 生命 +1
grid-strike-firepower = 火力 { $fire }
grid-strike-new-stage = 第 { $stage } 关
grid-strike-round-heading = 第 { $round } 局
grid-strike-stage-heading = 第 { $stage } 关
grid-strike-touch-hint = 任意位置拖动，自动开火
grid-strike-title = 飞机游戏
grid-strike-tagline = 瞄成一线，一架也别放过
grid-strike-level-normal = 普通
grid-strike-level-normal-detail = 15×12，5 条命
grid-strike-help-controls = 方向键每按一下移动一格，按 { $fire } 开火。触屏上在任意位置拖动即可，战机会自动开火。
grid-strike-help-beam = 光束会摧毁直线上所有的敌机和子弹。一次击落多架，得分更高。
grid-strike-help-planes = 每隔 2 秒，每架敌机射出三颗子弹。存活太久的敌机会先闪烁，再突破防线。被击中或被突破都会损失一条命。
grid-strike-help-stars = 星星可以提升火力：第一颗把光束变成两道斜线，第二颗变成三道。从第七颗起，每颗再加一条命。
grid-strike-coop = 两架战机共守一片战场，敌机更多，得分合计。
grid-strike-versus = 击落敌机先抵消来袭的突袭机，再向对手发起突袭。坚持到最后者胜，三局两胜。
grid-strike-party = 每人守一片战场，击落敌机就会向对手发起突袭。每淘汰一名对手获得一枚徽章，让突袭更强。坚持到最后者胜。
grid-strike-flying = 存活
grid-strike-final-duel = 最终对决
grid-strike-aim = 选目标
grid-strike-aim-random = 随机
grid-strike-aim-attackers = 反击
grid-strike-aim-weakest = 最弱者
grid-strike-aim-leader = 领先者
grid-strike-next-aim = 换目标
grid-strike-target = 目标
grid-strike-attacked-by =
    { $count ->
        [0] 无人攻击
       *[other] { $count } 人正在攻击
    }
grid-strike-knock-out = 击败 { $name }
grid-strike-put-out = { $by } 淘汰了 { $name }
grid-strike-went-out = { $name } 出局
grid-strike-you-are-out = 出局：{ $place }
grid-strike-follow = 观看 { $name }
grid-strike-follow-touch = 点小窗即可观看
grid-strike-follow-keys = 点击小窗或按 { $key } 切换观看
grid-strike-skip = 查看结果
grid-strike-stat-stage = 关卡
grid-strike-stat-kills = 击落
grid-strike-stat-best-shot = 单发最多
grid-strike-stat-breakthroughs = 被突破

## Sky Raid

sky-raid-power-up = 火力提升
sky-raid-shield = 护盾
sky-raid-bomb = 炸弹
sky-raid-point-blank = 贴身 { $points }
sky-raid-wipe-out = 全歼 { $points }
sky-raid-slipped = 漏过
sky-raid-warning = 警告
sky-raid-stage = 第 { $stage } 关
sky-raid-draw = 平局
sky-raid-round-won = 赢下本局
sky-raid-round-lost = 输掉本局
sky-raid-round-winner = { $name } 获胜
sky-raid-walls-closing = 墙壁合拢
sky-raid-round = 第 { $round } 局
sky-raid-boss-manta = 暗夜魔鬼鱼
sky-raid-boss-carrier = 骷髅母舰
sky-raid-boss-fortress = 钢铁堡垒
sky-raid-score = 得分
sky-raid-slips-left = 还可漏过
sky-raid-chain = 连击
sky-raid-rounds-won = 胜局
sky-raid-walls-in = 距墙壁合拢
sky-raid-time-left = 剩余时间
sky-raid-overheated = 过热！
sky-raid-you = 你
sky-raid-pickup-power = 增加一门机枪
sky-raid-pickup-shield = 抵挡一次攻击
sky-raid-pickup-bomb = 清除所有子弹
sky-raid-pickup-star = 奖励得分
sky-raid-title = 飞机大战
sky-raid-tagline = 贴身连击，击落首领
sky-raid-level-arcade = 街机
sky-raid-level-arcade-detail = 首领、道具、连击
sky-raid-level-classic = 经典
sky-raid-level-classic-detail = 别让敌机溜过去
sky-raid-level-duel = 对决
sky-raid-level-duel-detail = 三局两胜
sky-raid-help-controls = 用方向键或 WASD 飞行，按住 { $fire } 开火。也可以在任意位置拖动：战机会跟着移动并自动开火。
sky-raid-help-hit-box = 只有战机中央的金色小方块会被击中。别让它碰到敌机和发光的粉色子弹。
sky-raid-help-arcade = 街机：连续击落敌机、擦过子弹可以累积连击，得分最高 8 倍。贴身击落得分翻倍。全歼一个编队会掉落道具。
sky-raid-help-bomb = 按 { $bomb } 投放炸弹，可清除所有子弹，但连击会中断。
sky-raid-help-classic = 经典：每溜过十架敌机就损失一条命。离敌机越近，得分越高。
sky-raid-coop = 同一片天空，共享得分，每人三条命。
sky-raid-versus = 面对面对决：命中三次赢一局。要点射，否则机枪会过热。
sky-raid-stat-stage = 关卡
sky-raid-stat-hits = 命中
sky-raid-stat-kills = 击落
sky-raid-stat-best-chain = 最高连击
sky-raid-stat-slipped = 漏过

## Minesweeper

mines-mines = 雷数
mines-deal-again = 重新开局
mines-tap-to-flag = 轻点插旗
mines-begin-at-mark = 从标记的格子开始
mines-touch-opens = 轻点翻开，长按插旗
mines-touch-flags = 轻点插旗，长按翻开
mines-summary = 3BV { $done }/{ $all }  ·  { $speed } 3BV/s  ·  效率 { $efficiency }%
mines-title = 扫雷
mines-tagline = 看数字，避地雷，比速度
mines-level-beginner = 初级
mines-level-intermediate = 中级
mines-level-expert = 高级
mines-level-beginner-no-guess = 初级无猜
mines-level-intermediate-no-guess = 中级无猜
mines-level-expert-no-guess = 高级无猜
mines-level-wide = 宽版
mines-level-wide-detail = 25×16，50 颗雷
mines-help-goal = 翻开所有没有雷的格子。数字表示周围八格里有几颗雷。第一下一定安全，并从此开始计时。
mines-help-mouse = 左键翻开，右键插旗。数字周围的旗插够后，点击它即可翻开周围其余的格子；中键或左右键同按也可以。
mines-help-touch = 触屏上轻点翻开，长按插旗，旗帜按钮可对调两者；双指缩放。键盘上用方向键移动，{ $fire }翻开，{ $bomb } 插旗。
mines-help-no-guess = 无猜棋盘只靠推理就能完成，请从标记的格子开始。点笑脸或按 { $restart } 重新开局。
mines-help-three-bv = 3BV 是不插旗扫完一局所需的最少点击数，所以 3BV/s 可以比较难易不同的棋盘上的速度。
mines-versus = 在同一张无猜棋盘上竞速，踩雷会被冻结 10 秒。
mines-stat-three-bv = 3BV
mines-stat-three-bv-per-second = 3BV/s
mines-stat-clicks = 点击数
mines-custom-width = 宽
mines-custom-height = 高
mines-custom-mines = 雷数
mines-level-beginner-detail = 9×9，10 颗雷
mines-level-intermediate-detail = 16×16，40 颗雷
mines-level-expert-detail = 30×16，99 颗雷

## Link Link

link-reshuffled = 无路可走，已洗牌
link-reshuffled-with-penalty = 无路可走，已洗牌，加时 10 秒
link-pairs-left = 剩余对数
link-hint = 提示
link-blocked = 两个弯以内连不上
link-dealt-reshuffled = 这个布局无路可走，已自动洗牌
link-first-move-gravity = 选两只相同的动物。方块会落向横梁
link-first-move = 选两只相同的动物，连线最多拐两个弯
link-all-clear = 全部消除！
link-hint-freezes = 提示会冻结 3 秒
link-hint-key-freezes = 提示（{ $key }）会冻结 3 秒
link-hint-costs-time = 提示会加时 10 秒
link-hint-key-costs-time = 提示（{ $key }）会加时 10 秒
link-title = 连连看
link-tagline = 两折之内，连起相同的动物
link-level-normal = 普通
link-level-normal-detail = 18×8，36 种动物
link-level-easy = 简单
link-level-easy-detail = 14×6，21 种动物
link-level-gravity = 重力
link-level-gravity-detail = 18×8，方块会下落
link-help-pairs = 选中两只相同的动物。如果能用一条最多拐两个弯、不被挡住的线连起来，它们就会消失。连线可以绕到棋盘外面。
link-help-goal = 尽快清空棋盘。每一局都保证有解；无路可走时会自动洗牌。每次洗牌或提示加时 10 秒。
link-help-controls = 点击方块，或用方向键移动、按 { $fire } 选择。{ $bomb } 提示，{ $restart } 重新开始。
link-help-credit = 动物图案：Twemoji，© Twitter, Inc. 及其他贡献者，按 CC BY 4.0 许可使用（creativecommons.org/licenses/by/4.0）。
link-versus = 同一副牌，先清空者胜。提示或洗牌会冻结 3 秒。
link-stat-links = 消除对数
link-stat-hints = 提示
link-stat-reshuffles = 洗牌

## Rabbit Escape

rabbit-moves = 步数
rabbit-par = 标准
rabbit-winning-line = 解法：已放 { $turns } 块石头，共 { $all } 块
rabbit-caught-under-par = 围住了，比标准步数还少！
rabbit-caught-in-par = 围住了，正好是标准步数！
rabbit-caught = 围住了！
rabbit-escaped-again = 兔子逃走了，同一棋盘再来一次
rabbit-escaped = 兔子逃走了
rabbit-fenced = 它跑不出去了，收紧包围圈！
rabbit-first-move = 放下石头，别让它跳到沙地上
rabbit-solution = 查看解法
rabbit-previous-stone = 上一步
rabbit-next-stone = 下一步
rabbit-close-solution = 返回我的棋局
rabbit-see-solution = { $par } 步就能围住，看看解法吧
rabbit-see-solution-key = { $par } 步就能围住，看看解法吧（{ $key }）
rabbit-title = 围住兔子
rabbit-tagline = 别让兔子跑到边上
rabbit-level-normal = 普通
rabbit-level-normal-detail = 机警，标准 7–8 步
rabbit-level-easy = 简单
rabbit-level-easy-detail = 莽撞，标准 6–7 步
rabbit-level-hard = 困难
rabbit-level-hard-detail = 狡猾，标准 8–9 步
rabbit-help-goal = 你每放一块石头，兔子就跳一格。把它六面都堵住就赢了；它一跳到边缘的沙地就逃走了。
rabbit-help-tactics = 要提前在远处设防，紧跟着堵是堵不住的。兔子跳的步数越少名次越高，步数相同再比用时。
rabbit-help-par = 每一局都保证能在标准步数内获胜，有时还能更少。输了以后可以一步步查看解法。
rabbit-help-controls = 点击格子，或用方向键移动、按 { $fire } 放石头。{ $restart } 重新开始。
rabbit-versus = 同一个棋盘，先围住者胜。兔子逃走后，5 秒后从头再来。
rabbit-stat-par = 标准步数
