### What a chat shows of a link to Heroboard, and a board on another site. See docs/translating.md.
### $variant is such as "Solo · Expert", and $score such as "120 points".

arcade-text = Five arcade games to play alone, together or against each other. No account is needed.

daily-title = The daily deal for { $date }
daily-text = One deal of each game, the same for everybody, until midnight UTC. Where do you rank?

invite-title = { $name } invites you to { $game }
invite-solo = { $name } is playing { $game }
invite-from-nobody = An invitation to { $game }
invite-text =
    { $free ->
        [0] { $variant }. Every seat is taken.
        [one] { $variant }. One seat is free, and you need no account.
       *[other] { $variant }. { $free } seats are free, and you need no account.
    }

replay-run = { $name } at { $game }: { $score }
replay-unsolved = { $name } at { $game }
replay-duel = { $one } against { $other } at { $game }
replay-party = { $name } wins a party of { $count } at { $game }
replay-text = { $variant }. Watch the replay.
sealed-text = { $variant }. This run of today's daily deal opens at midnight UTC.

ghost-title = Can you beat { $name }'s { $score } at { $game }?
ghost-returned = { $name } beat the ghost at { $game }, with { $score }. Your turn!
ghost-unsolved = { $game } has beaten { $name }. Can you solve it?
ghost-text = { $variant }. You get the same deal, and race their ghost.

board-title = Hero board: { $game } · { $variant }
board-daily = Daily deal
board-empty = First place is free.
board-reported = The game reports these scores, and they are not verified.

embed-rank = Rank
embed-player = Player
embed-score = Score
embed-failed = This board cannot be shown.

profile-title = { $name } on Heroboard
profile-empty = See their matches, or challenge them.
profile-text =
    { $count ->
        [one] Ranked #{ $rank } at { $game }.
       *[other] On { $count } hero boards, and ranked #{ $rank } at { $game }.
    }

tournament-title = { $name }: a tournament of { $game }
tournament-upcoming = It starts at { $time } UTC. Join or leave at any time.
tournament-running = It is on until { $time } UTC. Join at any time.
tournament-finished =
    { $count ->
        [one] It is over, and had one player.
       *[other] It is over. See how its { $count } players did.
    }

score-seconds = { $seconds } s
score-rating = { $score }
score-points =
    { $score ->
        [one] { $score } point
       *[other] { $score } points
    }
score-moves =
    { $score ->
        [one] { $score } move
       *[other] { $score } moves
    }

game-grid-strike = Grid Strike
game-sky-raid = Sky Raid
game-mines = Minesweeper
game-link = Link Link
game-rabbit = Rabbit Escape

mode-solo = Solo
mode-coop = Co-op
mode-versus = Versus
mode-party = Party

level-arcade = Arcade
level-classic = Classic
level-beginner = Beginner
level-intermediate = Intermediate
level-expert = Expert
level-beginner-noguess = Beginner, no guess
level-intermediate-noguess = Intermediate, no guess
level-expert-noguess = Expert, no guess
level-wide = Wide
level-easy = Easy
level-gravity = Gravity
level-hard = Hard
level-custom = Custom
