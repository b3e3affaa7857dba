### Heroboard in English, which stands in for any text that another language lacks.
### See docs/translating.md.

## The language itself

# What this language calls itself, for the menu.
language-name = English

## Numbers, times and scores

# Such as 12,300. A larger number is grouped again and again.
number-thousands = { $thousands },{ $rest }

## Choosing a game's mode and level

setup-custom = Custom

## What a key can be bound to

action-up = Up
action-down = Down
action-left = Left
action-right = Right
action-fire = Fire, pick
action-bomb = Bomb, flag, hint
action-pause = Pause
action-restart = New game
action-leave = Leave

## Keys on the keyboard

key-space = Space
key-up = Up
key-down = Down
key-left = Left
key-right = Right

## All shooters

shooter-fire = Fire
shooter-bomb = Bomb

## All puzzles

race-zoom-out = Zoom out
race-zoom-in = Zoom in
# For screen readers: the board is shown with its rows as columns.
race-board-turned = Rows run down the screen
race-last-minute = { $seconds } s left, then whoever is ahead wins
race-boards-hidden = The boards are shown when the race is over
race-time = Time
race-own-name = { $name } (you)
race-frozen = Frozen { $seconds } s

## Grid Strike

grid-strike-you = YOU
grid-strike-breakthrough-in = BREAKTHROUGH IN { $seconds }
grid-strike-incoming = INCOMING ×{ $raiders }
grid-strike-round-won = ROUND WON
grid-strike-round-lost = ROUND LOST
grid-strike-round-drawn = ROUND DRAWN
grid-strike-next-round = Round { $round } starts in { $seconds } s
grid-strike-partner-flies-on = You are out. Your partner flies on.
# A plane that the rival sent was cancelled before it landed.
grid-strike-blocked = Blocked
grid-strike-attack = Attack ×{ $sent }
grid-strike-broke-through = A plane broke through!
grid-strike-diagonal-beams = Diagonal beams
grid-strike-triple-beam = Triple beam
grid-strike-extra-life = Extra life
grid-strike-firepower = Fire { $fire }
grid-strike-new-stage = Stage { $stage }
grid-strike-round-heading = ROUND { $round }
grid-strike-stage-heading = STAGE { $stage }
grid-strike-touch-hint = Drag anywhere to fly and fire

## Sky Raid

sky-raid-power-up = POWER UP
sky-raid-shield = SHIELD
sky-raid-bomb = BOMB
# A plane was shot from close by.
sky-raid-point-blank = CLOSE { $points }
sky-raid-wipe-out = WIPE-OUT { $points }
sky-raid-slipped = SLIPPED
sky-raid-warning = WARNING
sky-raid-stage = STAGE { $stage }
sky-raid-draw = DRAW
sky-raid-round-won = ROUND WON
sky-raid-round-lost = ROUND LOST
sky-raid-round-winner = { $name } wins
sky-raid-walls-closing = WALLS CLOSING
sky-raid-round = ROUND { $round }
sky-raid-boss-manta = NIGHT MANTA
sky-raid-boss-carrier = SKULL CARRIER
sky-raid-boss-fortress = IRON FORTRESS
sky-raid-score = SCORE
# How many more planes may get past before a life is lost.
sky-raid-slips-left = SLIPS LEFT
sky-raid-chain = CHAIN
sky-raid-rounds-won = ROUNDS WON
# Over the time until the walls of a duel begin to close.
sky-raid-walls-in = WALLS IN
sky-raid-time-left = TIME LEFT
sky-raid-overheated = HOT!
sky-raid-you = YOU
sky-raid-pickup-power = One more barrel
sky-raid-pickup-shield = Takes one hit
sky-raid-pickup-bomb = Clears all bullets
sky-raid-pickup-star = Bonus points

## Minesweeper

mines-mines = Mines
mines-deal-again = Deal again
mines-tap-to-flag = Tap to flag
mines-begin-at-mark = Begin at the marked cell
mines-touch-opens = Tap to open, hold to flag
mines-touch-flags = Tap to flag, hold to open
# 3BV is the fewest clicks that clear the board.
mines-summary = 3BV { $done }/{ $all }  ·  { $speed } 3BV/s  ·  efficiency { $efficiency }%

## Link Link

link-reshuffled = No moves left: reshuffled
link-reshuffled-with-penalty = No moves left: reshuffled, +10 s
link-pairs-left = Pairs left
link-hint = Hint
link-blocked = No path with two corners or fewer
link-dealt-reshuffled = This layout had no move, so it was reshuffled
link-first-move-gravity = Pick two alike. Tiles fall toward the bar
link-first-move = Pick two alike that a path of two corners can join
link-all-clear = All clear!
link-hint-freezes = A hint freezes you for 3 s
link-hint-key-freezes = A hint ({ $key }) freezes you for 3 s
link-hint-costs-time = A hint adds 10 s
link-hint-key-costs-time = A hint ({ $key }) adds 10 s

## Rabbit Escape

rabbit-moves = Moves
# As in golf: the number of moves in which every board can be won.
rabbit-par = Par
rabbit-winning-line =
    { $all ->
        [one] The winning line: { $turns } of { $all } stone
       *[other] The winning line: { $turns } of { $all } stones
    }
rabbit-caught-under-par = Caught, and under par!
rabbit-caught-in-par = Caught in par!
rabbit-caught = Caught!
rabbit-escaped-again = It got away. You get the same board again
rabbit-escaped = It got away
rabbit-fenced = It has no way out. Now close in!
rabbit-first-move = Put down stones to keep it off the sand
rabbit-solution = Solution
rabbit-previous-stone = Previous stone
rabbit-next-stone = Next stone
rabbit-close-solution = Back to my game
rabbit-see-solution =
    { $par ->
        [one] It can be caught in { $par } move: see the solution
       *[other] It can be caught in { $par } moves: see the solution
    }
rabbit-see-solution-key =
    { $par ->
        [one] It can be caught in { $par } move: see the solution ({ $key })
       *[other] It can be caught in { $par } moves: see the solution ({ $key })
    }
