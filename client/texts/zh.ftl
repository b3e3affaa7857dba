### Heroboard in Simplified Chinese. The notes for translators are in en.ftl.

## The language itself

language-name = 简体中文

## Numbers, times and scores

number-thousands = { $thousands },{ $rest }

## Choosing a game's mode and level

setup-custom = 自定义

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
key-up = 上键
key-down = 下键
key-left = 左键
key-right = 右键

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

## Minesweeper

mines-mines = 雷数
mines-deal-again = 重新开局
mines-tap-to-flag = 轻点插旗
mines-begin-at-mark = 从标记的格子开始
mines-touch-opens = 轻点翻开，长按插旗
mines-touch-flags = 轻点插旗，长按翻开
mines-summary = 3BV { $done }/{ $all }  ·  { $speed } 3BV/s  ·  效率 { $efficiency }%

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
