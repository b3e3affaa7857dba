### Heroboard in English, which stands in for any text that another language lacks.
### See docs/translating.md.

## The language itself

# What this language calls itself, for the menu.
language-name = English

## The web page, before the client runs and after it has stopped

# The page's `lang`, by which a browser chooses fonts and voices.
page-lang = en
page-needs-script = Heroboard needs JavaScript.
page-needs-webgl = Heroboard needs WebGL. Turn on graphics acceleration, or try another browser.
page-stopped = Heroboard has stopped. Reload to return to your match.
page-graphics-lost = The browser took the graphics away. Reload to return to your match.
page-loading = Loading…
page-reload = Reload
page-not-loaded = Heroboard could not be loaded. Check your connection, and reload.
page-progress = Loading… { $percent }%

## Numbers, times and scores

# Such as 12,300. A larger number is grouped again and again.
number-thousands = { $thousands },{ $rest }
number-seconds = { $seconds }.{ $hundredths } s
# Such as 8:55.60.
number-minutes = { $minutes }.{ $hundredths }
number-moment = { $day } { $clock } UTC
number-whole-minutes = { $minutes } min
number-hours = { $hours } h { $minutes } min
number-days =
    { $days ->
        [one] { $days } day
       *[other] { $days } days
    }
number-moves =
    { $moves ->
        [one] { $moves } move
       *[other] { $moves } moves
    }

## Modes

mode-solo = Solo
mode-coop = Co-op
mode-versus = Versus
mode-party = Party

## Bots

bot-easy = Easy bot
bot-normal = Normal bot
bot-hard = Hard bot

## How a match went for a player

outcome-won = Won
outcome-lost = Lost
outcome-draw = Draw

## The periods of a board

period-all = All time
period-day = Day
period-week = Week
period-month = Month
period-all-best = All time best
period-day-best = Day best
period-week-best = Week best
period-month-best = Month best

## Any dialog

dialog-close = Close

## Any page and its lists

list-back = Back
list-copy-link = Copy link
list-share-link = Share link
list-not-offered = This server does not offer it, or the link is mistyped.
list-no-such-page = No such page
list-no-such-page-advice = The link is mistyped or incomplete. Ask for it again.
list-no-such-game = No such game
list-no-such-board = No such board
list-no-such-tournament = No such tournament
list-no-such-player = No such player
list-no-such-player-advice = The account has been deleted, or the link is mistyped.
list-loading = Loading…
list-try-again = Try again
list-next = Next
list-previous = Previous

## Notices at the foot of the screen

notice-unsaved = This will be forgotten when you leave: { $cause }
notice-copied = Copied
notice-copied-to-share = Copied. Paste it into a chat.
notice-saved = Saved as { $place }

## Connecting to a server

arrival-logged-out = You have been logged out
arrival-logged-out-why = That happens when a password is added or changed, or you log out in another window.
arrival-sign-in = Sign in
arrival-lost-password = If you have lost your password, ask a moderator or the server's host.
arrival-continue-as-a-guest = Continue as a guest
arrival-connecting = Connecting…
arrival-try-again = Try again
arrival-private = This arcade is private
arrival-private-why = Ask its host or a member for a link, or for the key.
arrival-key = Key or link
arrival-come-in = Come in
arrival-wrong-key = That key or link is wrong, or no longer valid.
arrival-too-many-keys = Too many tries. Wait a minute, or use a link.

## What the host says

about-title = About this arcade
about-nothing = The host has left no note.
about-private = This arcade is private. A link that you share from it lets newcomers in for a week.

## The home screen

home-return = Return
home-room-open = Your room is still open
home-match-on = Your match is still on
home-more-games = This server has more games for a newer client.
home-settings = Settings
home-account = Account
home-join-or-watch = Join or watch
home-hero-board = Hero board
home-play-game = Play { $title }
home-modes-of-game = { $title } modes
home-modes = Modes
# On a small button that finds a rival.
home-versus = VS
home-find-a-rival = Find a rival for { $title }
home-modes-detail = Levels, 2 players
home-party = Party: up to { $seats } players
home-party-detail = One link for everybody. The last ship flying wins.
home-host-a-party = Host a party
# The button that leads a moderator to the queue.
home-moderate = Open

## Choosing a game's mode and level

setup-custom = Custom
setup-mode = Mode
setup-level = Level
setup-how-to-play = How to play
setup-hero-board = Hero board
setup-custom-unranked = Custom boards are not ranked.
setup-public-solo = Let anyone watch
# Starts a game.
setup-play = Play
setup-with-a-person = With a person
setup-invite-a-friend = Invite a friend
setup-quick-match-rated = Quick match (rated)
setup-quick-match = Quick match
setup-with-a-bot = With a bot
setup-play-with-a-bot = Play with a bot
setup-public = Let anyone join or watch
setup-with-people = With people
setup-open-a-party = Open a party
# The host takes no seat, as on a projector.
setup-only-show = Only show it on this screen
setup-show-boards = Spectators see a race's boards
setup-with-bots = With bots

## Two at one device

pair-title = Two at one device
pair-player = Player { $number }
# Under a ship. Keep it as short as this.
pair-tag = { $number }P
pair-arrows = Arrows
pair-keys = { $steer } to fly, { $fire } to fire. Any bombs are on [{ $bomb }].
# $keys is the text above.
pair-keys-of = Player { $number }: { $keys }
pair-has-a-pad = A gamepad works too.
pair-name = Player 2's name
pair-somebody-else = Another player 2
pair-note = Player 2 has records of their own, and this device remembers them. Versus here is never rated.
pair-new-guest = New guest
pair-sign-in-note = You stay signed in here as player 2 until this device is told to forget you.
pair-forget = Forget player 2
pair-forget-note = This device forgets { $name }. A guest cannot get back to their records after that.
pair-forget-now = Forget now
pair-same-player = { $name } is player 1 already.
pair-signed-out = { $name } has been logged out on this device.
pair-second-lost = Player 2 has lost their seat. { $cause }

## Gamepads

pad-plugged-in = Gamepad found. A presses, and B goes back.
pad-pulled-out = A gamepad has been pulled out.
pad-help = On a gamepad, A fires or picks and B is the bomb, flag or hint. Start pauses or deals again, and Select leaves.

## How to play

help-puzzle-keys = { $restart } new solo game · { $leave } leave · F11 full screen
help-shooter-keys = { $pause } pause · { $restart } new solo game · { $leave } leave · F11 full screen

## Joining or watching a room

rooms-got-an-invite = Got an invite?
rooms-join = Join
rooms-code-or-link = Code or link
rooms-bad-code = Enter a six-character code, such as K7MX3P, or a whole link.
rooms-public-rooms = Public rooms
rooms-none-advice = Open one from any game's Modes page.
rooms-none = No public rooms right now
rooms-join-or-watch = Join or watch
rooms-watch = Watch
rooms-sit-down = Sit down
rooms-waiting = Waiting
rooms-playing = Playing
rooms-detail-spectators = { $detail } · { $count } watching
rooms-between-names = ,{ " " }

## Quick match

queue-cancel = Cancel
queue-nobody-yet = Nobody yet. Keep waiting, or take a bot (not ranked).
queue-play-with-a-bot = Play with a bot
queue-play-meanwhile = Play alone while I wait
queue-on-standby = You will be asked when a rival comes.
queue-back-in-queue = The other player did not stay for the match, so you are back in the queue.
queue-looking = Looking for a player…
queue-resuming = The search goes on by itself in a moment.

## Who is here

meet-who-is-here = Who is here
meet-online = { $count } online
meet-first-here = You are the first here
meet-teaser = Challenges and tournaments
meet-bring-somebody = It is more fun with a rival. Let somebody scan this, or send them the link.
# For screen readers.
meet-arcade-code = Code of this arcade
meet-share = Share
meet-big-screen = Big screen
meet-waiting =
    { $count ->
        [one] A player is waiting
       *[other] { $count } players are waiting
    }
meet-join = Join
meet-on-standby = You are waiting for a rival
meet-waiting-for = You wait for { $game }
meet-stop-waiting = Stop waiting
meet-tournament = Tournament: { $name }
meet-host-a-tournament = Host a tournament
meet-live = Live now
meet-matches-to-watch =
    { $count ->
        [one] A match to watch
       *[other] { $count } matches to watch
    }
meet-duel = { $one } vs { $other }
meet-in-a-match = In a match
meet-free = Free

## Challenging a player

challenge-challenge = Challenge
challenge-player = Challenge { $name }
challenge-stakes = Stakes
challenge-rated = Rated
challenge-friendly = Friendly
challenge-how = They see it on any screen, and have five minutes to answer.
challenge-send = Send the challenge
challenge-own-link = This is you. Send this page's link to somebody, and they can challenge you from it.

## Being asked to play

call-challenge = { $name } challenges you
call-table = Your match with { $name } is ready
call-seat = A seat is kept for you
call-rival = A rival is here
call-ends-your-game = Accepting ends the game that you are in.
call-accept = Accept
call-decline = Decline
call-not-now = Not now

## Tournaments

tournament-tournament = Tournament
tournament-tournaments = Tournaments
tournament-new = New tournament
tournament-name = Name (optional)
tournament-default-name = { $game } Arena
tournament-bad-name = That name cannot be used. It may have up to 40 characters.
tournament-length = Length
tournament-start = Starts in
tournament-now = Now
tournament-make = Create the tournament
tournament-none = No tournaments yet
tournament-rules = Join or leave at any time. A win is 2 points and a draw 1, doubled after two wins in a row. Ratings do not change.
tournament-upcoming = Soon
tournament-running = On now
tournament-starts-in = Starts in { $time }
tournament-ends-in = Ends in { $time }
tournament-ended = Ended on { $day }
tournament-over = The tournament is over
tournament-by = by { $name }
tournament-players =
    { $count ->
        [one] { $count } player
       *[other] { $count } players
    }
tournament-join = Join the tournament
tournament-play-on = Play on
tournament-take-a-break = Take a break
tournament-looking = Looking for your next rival…
tournament-stay-for-start = You are in. Stay on this page for the start.
tournament-missed = You were not ready in time, so you are taking a break.
tournament-standings = Standings
tournament-nobody-yet = Nobody has joined yet.
tournament-nobody-scored = Nobody scored.
tournament-leaders = Show the leaders
tournament-everybody = Show everybody
tournament-points =
    { $points ->
        [one] { $points } pt
       *[other] { $points } pts
    }
tournament-sheet = { $wins } of { $played } won
# The next match counts double.
tournament-on-a-streak = { $detail } · streak ×2
tournament-gained =
    { $points ->
        [one] +{ $points } point
       *[other] +{ $points } points
    }
tournament-not-counted = No points: the tournament was over, or the match was called off.
tournament-next-rival = Next rival
tournament-goes-on = On to the next in { $seconds } s

## The screen for a wall

tv-scan-to-play = Scan to play
tv-no-match = The next match will be shown here.

## The daily deal

daily-title = Daily deal
daily-open = Today's deals
daily-progress = Daily deal: { $played } of { $all } played
daily-best-place = Best #{ $rank }
daily-streak = { $days }-day streak
daily-no-streak = Start a streak
# $time is such as "5 h 12 min".
daily-next = Next in { $time }
daily-rules = Everybody gets the same deals, and new ones at midnight UTC. Play any of them to keep your streak going.
daily-play = Play today's { $title }
daily-go-on = Go on with today's { $title }
daily-play-again = Try today's { $title } again
daily-practise-game = Practise today's { $title }
daily-first-try = Only your first try counts
daily-best-try = Your best try counts
daily-under-way = Your try is still on
daily-no-place = Played, with no place
daily-place = #{ $rank } of { $total } · { $score }
daily-board = Daily board
daily-sealed-note = Today's replays and ghosts open at midnight UTC.
daily-winners = Yesterday's winners
daily-no-winners = Nobody won yesterday. Today's winners will be here tomorrow, with their replays.
daily-practice = Daily deal · Practice
# A verb: plays the same deal again, for no place.
daily-practise = Practise
daily-missed = That was today's try. There is a new deal tomorrow.
daily-other-deals = Other deals
daily-share = Share today's results
# The line for a chat. $results are the two texts below, and the streak.
daily-line = Heroboard daily { $date }: { $results }
daily-line-ranked = { $game } { $score } (#{ $rank })
daily-line-missed = { $game } missed

## Ghosts

ghost-title = Race a ghost
ghost-beat-this = Beat this
ghost-rules = You get the same deal, and this run plays beside yours. The race is on no hero board.
ghost-of = { $name }'s ghost
ghost-not-solved = Not solved
ghost-has-beaten = This run beat the ghost of { $name } ({ $score }).
ghost-has-raced = This run raced the ghost of { $name } ({ $score }).
# The player's points against the ghost's.
ghost-ahead = { $points } ahead
ghost-behind = { $points } behind
ghost-tied = Tied
ghost-beaten = Ghost beaten!
ghost-wins = The ghost wins
# $ghost is such as "Ann's ghost".
ghost-score = { $ghost }: { $score }
ghost-send = Dare a friend
ghost-send-back = Send it back
# The lines for a chat, which a link follows.
ghost-line = I got { $score } at { $game }. Can you beat my ghost?
ghost-line-beaten = I beat the ghost at { $game }, with { $score }. Your turn!
ghost-line-unsolved = This { $game } deal beat me. Can you solve it?

## The hero board

board-game = Game
board-players = Players
board-people = People
board-bots = Bots
board-rules = Rules
board-rules-version = Version { $version }
board-current = Current
board-save-as-csv = Save as CSV
board-find-me = Find me
# Goes back to the first page.
board-top = Top
board-total = { $total } ranked
board-change = Change
board-choose-a-board = Choose a board
board-show = Show
board-hero-board = Hero board
board-final-standings = Final standings
board-resets = Resets { $day } 00:00 UTC
board-later = Later
board-earlier = Earlier
board-nobody-played = Nobody played
board-no-heroes-yet = No heroes yet
board-no-heroes-yet-advice = The first place is free.
board-podium = Podium
board-own-record = You · { $detail }
board-watch-the-replay = Watch the replay
board-tally = Wins, losses and draws
board-rating-legend = Under a rating are its wins–losses–draws. A ? means that it is still uncertain.
board-source = Scores from
board-our-games = Heroboard
board-of-app = Board
board-reported = The game reports these scores, and they are not verified.

## A player's profile

profile-bot = Bot
profile-guest = Guest
profile-member = Member
profile-all-time-bests = All-time bests
profile-no-records = Not on any board yet.
profile-matches = Matches
profile-block = Block
profile-unblock = Unblock
profile-blocked = { $name } can no longer challenge you.
profile-your-score = You against them: { $wins } won, { $losses } lost, { $draws } drawn
profile-rated-matches = All rated matches: { $wins } won, { $losses } lost, { $draws } drawn
profile-rating-over-time = Rating over time
profile-podiums = Podiums
profile-no-matches-yet = No matches yet
profile-player = Player
# Leads a moderator to this player's file.
profile-moderate = Moderate
profile-match-with = { $game } with { $name }
profile-match-against = { $game } vs { $name }
profile-match-among =
    { $count ->
        [one] { $game } · { $count } player
       *[other] { $game } · { $count } players
    }

## The account

account-log-out = Log out
account-delete-this-player = Delete this player
account-not-deleted = Nothing was deleted, because this device had been logged out. Sign in, and delete again.
account-log-out-note = Your records stay. This device goes on as a new guest.
account-log-out-now = Log out now
account-delete-note = Your name, records and ratings are removed for good.
account-delete-for-good = Delete for good
account-rename = Rename
account-records = My records and matches
account-listed = Show me among those who are here
account-challenges = Let others challenge me
account-is-blocked = Blocked
account-save-my-data = Save my data
account-guest-note = You are a guest. With a password you keep every record and can sign in anywhere.
account-sign-in = Sign in
account-sign-in-warning = This device forgets its guest. To keep that guest, give it a password first.
account-account = Account
account-add-a-password = Add a password
account-change-password = Change password
account-show-password = Show password
account-name = Name
account-password = Password
account-continue = Continue
account-current-password = Current password
account-new-password = New password
account-password-rule = At least 8 characters. You sign in as { $name }.
account-save-password = Save password
account-password-saved = Password saved. Sign in with it on any device.
account-your-name = Your name
account-renamed = You are now { $name }
account-keep-records = Browsers forget guests. A password keeps your records.
account-may-be-cleared = This browser may forget a guest, and their records too. Safari does after a week without a visit.

## Carrying a player to another device

transfer-title = Another device
transfer-from-here = From this device
transfer-how = Play as { $name } on another device too. The code works once, for ten minutes. Show it to nobody else.
transfer-show = Show my code
transfer-copy = Copy the link
transfer-to-here = To this device
transfer-code = The other device's code
transfer-linked = This link signs you in as the player who made it. Go on only if that was you.
transfer-replaces = This device then forgets its guest, { $name }.
transfer-have-code = Use another device's code
transfer-claim = Play here

## Settings

settings-connect = Connect
settings-other-server = Another server, or a link
settings-bad-address = Enter a host, host:port, a URL or an invite link.
settings-language = Language
settings-language-of-system = System
settings-volume-heading = Volume { $percent }%
settings-volume = Volume
settings-mute = Mute
# The heading over the settings for playing.
settings-play = Play
settings-full-screen = Full screen
settings-reduce-motion = Reduce motion and flashes
settings-question-marks = A “?” mark after the flag
settings-server = Server
settings-about = About
settings-credits = Heroboard { $version }, under the MIT licence. Typeface: Exo 2 (SIL OFL). Animals: Twemoji, by Twitter, Inc. and other contributors (CC BY 4.0).
settings-keys = Keys
settings-press-a-key = Press…
settings-reset-keys = Reset keys
settings-only-key = { $key } is the only key for “{ $action }”. Give that another key first.
settings-settings = Settings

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
key-enter = Enter
key-up = Up
key-down = Down
key-left = Left
key-right = Right

## A room, and the bar at its top

room-player-left = { $name } has left the room
room-player-out = { $name } is out of this run
room-leave = Leave
room-how-to-play = How to play
room-unmute = Unmute
room-mute = Mute
room-new-game = New game
room-pause = Pause
room-result = Result
# $detail is such as "Solo · Expert".
room-detail-replay = Replay · { $detail }
room-detail-watching = Watching · { $detail }
room-bad-link = Bad link
room-ping = Ping
room-got-it = Got it
room-what-next = What next?
room-play-this = Play this
room-watch = Watch
room-play-here = Play here instead
room-reload = Reload
room-try-again = Try again
room-back = Back
room-connecting = Connecting…
room-cancel = Cancel
room-waiting-for-one = Waiting for the other player
room-waiting-for-several = Waiting for the other players
room-detail-spectators = { $detail } · { $count } watching
room-ping-ms = { $ms } ms

## A room before its match

lobby-how-to-play = How to play
lobby-watching = You are watching. It starts when the players are ready.
lobby-match-found = Match found! Get ready within { $seconds } s
lobby-challenge-sent = Challenge sent. It ends in { $time }
lobby-rated = Every match in this room is rated.
lobby-invited = Invited, no answer yet
lobby-ready = Ready
lobby-other-game = Other game
lobby-waiting-for-friend = Waiting for a friend to join
lobby-away = Away
lobby-is-ready = Ready to play
lobby-is-not-ready = Not ready yet
lobby-free-the-seat = Free the seat
# $readiness is one of the three texts on being away or ready.
lobby-own-seat = You · { $readiness }
lobby-invite-a-friend = Invite a friend
lobby-copy-code = Copy code
lobby-local-link = This link works only on this computer. For friends on your network, start the server with --listen 0.0.0.0:{ $port }, and open it by this computer's network address.
lobby-other-version = The server runs another version than this client. You can play on.
lobby-reload-to-upgrade = Reload to upgrade
lobby-qr-code = QR code
lobby-boards-shown = Spectators see your board here, so no race is rated.
party-boards-shown = Spectators see your board here.
lobby-free-seats =
    { $count ->
        [one] Free seat
       *[other] { $count } free seats
    }

## A party

party-play-bots = Play { $bots } bots
party-invite = Scan to join
party-seats-taken = { $taken } of { $seats } players
party-players = Players
party-host = Host
party-you-host = You are the host. Start when everybody is here.
party-hosted-by = { $name } is the host, and starts the match.
party-no-host = The first player to come will be the host.
party-now-host = You are the host now
# $count is at least 2.
party-start = Start with { $count } players
party-needs-two = Waiting for players
party-waiting-for-host = Waiting for the host
party-waiting-room = Waiting room
party-add-bots = Add bots
party-bots = Bots
party-add-these-bots =
    { $count ->
        [one] Add { $count } bot
       *[other] Add { $count } bots
    }
party-remove-player = Remove { $name }
party-remove-question = Remove { $name }?
party-remove-cost = They cannot come back to this party.
party-remove-answer = Yes, remove
party-sitting-out = You play in the next match.
party-interrupted = The match was interrupted
party-goes-on = It goes on when most players are back, or in { $seconds } s.
party-place-of = #{ $place } of { $players }
party-this-match = This match
# The points of all the matches of this party.
party-the-evening = The evening
# How many rivals a player has knocked out.
party-knockouts = { $count } KO
party-points =
    { $count ->
        [one] { $count } pt
       *[other] { $count } pts
    }
party-wins =
    { $count ->
        [one] { $count } win
       *[other] { $count } wins
    }
party-points-rule = A point for each match, and one for each rival placed behind you.

## Emotes

emote-emotes = Emotes
emote-mute = Mute emotes
# For screen readers, before the emote.
emote-from = { $name } says
emote-hi = Hi!
emote-nice = Nice!
emote-wow = Wow!
emote-oops = Oops!
emote-thanks = Thanks!
emote-gg = Good game

## The countdown

countdown-name = Countdown
countdown-race = Everybody gets the same puzzle. First to solve it wins.
countdown-race-shown = Everybody gets the same puzzle. Spectators see your board.
countdown-touch = Drag anywhere to fly. Fire is automatic.
countdown-arrows = Arrows to fly · { $fire } to fire
countdown-keys = { $steer } to fly · { $fire } to fire
countdown-pad = Stick to fly · A to fire
countdown-pair = 1P: { $steer }, { $fire } · 2P: arrows, { $enter }

## A pause, or a lost connection

pause-partner-flies-on = Your run is over. The result comes when your partner's ends.
pause-reconnecting = Reconnecting…
pause-reconnecting-advice = The link to the server was lost. You will be back by yourself.
pause-stop-waiting = Stop waiting
pause-away-forfeits = They lose unless they are back within { $seconds } s.
pause-away-waits = The match waits { $seconds } s more for them.
pause-away = { $name } is away
pause-flying-alone = Your partner is out of this run. You fly on alone.
pause-asked-by = { $name } asked for a break.
pause-interrupted = The match was interrupted, and is as you left it.
pause-goes-on = It goes on when everybody is ready, or in { $seconds } s.
pause-paused = Paused
pause-resume = Resume
pause-give-up = Give up
pause-end-the-run = End the run
pause-settings = Settings
pause-new-game = New game
# Two whole sentences, one after the other.
pause-why-and-outlook = { $why } { $outlook }

## The question before a match is ended

quit-leave-question = Leave the match?
quit-leave-answer = Leave the room
quit-restart-question = Start a new game?
quit-restart-answer = Yes, start again
quit-give-up-question = Give up the match?
quit-give-up-answer = Yes, give up
quit-end-run-question = End the run?
quit-end-run-answer = Yes, end it
quit-keep-playing = Keep playing
quit-give-up-but-stay = Give up, but stay
quit-key-hint = Or press { $key }.
quit-cost-offline = The match waits only so long for you. Until then, the home screen offers the way back.
quit-cost-rating = It counts as a loss, and lowers your rating.
quit-cost-loss = It counts as a loss.
quit-cost-pair = It counts as a win for player 2.
quit-host-question = Leave the party?
quit-keep-hosting = Keep hosting
quit-cost-host = A player takes over. To host again, watch the room { $code }.
quit-cost-party = Your part in this match ends here.
quit-cost-partner = Your partner flies on without you.
quit-cost-run = The run ends here, and keeps its score.
quit-cost-board = This board will be lost.
quit-cost-only-try = Only this try counts today. Any other is practice.

## The result

result-hide-the-result = Hide the result
result-sign-prompt = Hero, sign the board with your name:
# A verb: puts the name on the board.
result-sign = Sign
result-keep-records = Keep my records
result-invite-somebody-else = Invite somebody else
result-play-again = Play again
result-ready = Ready
result-accept-the-rematch = Accept the rematch
result-rematch = Rematch
result-other-game = Other game
result-hero-board = Hero board
result-replay = Replay
result-player-joined = { $name } has joined.
result-player-gone = { $name } has gone.
result-players-gone =
    { $count ->
        [one] { $count } player has gone.
       *[other] { $count } players have gone.
    }
result-players-joined =
    { $count ->
        [one] { $count } player has joined.
       *[other] { $count } players have joined.
    }
result-next = Next: { $game }
result-rounds =
    { $rounds ->
        [one] { $rounds } round
       *[other] { $rounds } rounds
    }
result-called-off = Called off
result-draw = Draw
result-winner = { $name } wins
result-victory = Victory!
result-defeat = Defeat
result-new-record = New record!
result-solved = Solved!
result-game-over = Game over
result-reason-resigned = A player gave up
result-reason-abandoned = A player did not come back
result-reason-time-limit = Time ran out
result-reason-aborted = The server had to stop this match
result-unranked-custom = Custom boards are not ranked.
result-unranked-bot = Matches with a bot are not ranked.
result-unranked-friendly = A friendly: only quick matches are rated.
result-unranked-too-fast = Not ranked: faster than a hand can move.
result-unranked-deleted = Not ranked: a player's account was deleted.
result-unranked-removed = Not ranked: a moderator voided it, or banned a player in it.
result-unranked-in-review = A top score! It goes on the board once a moderator has checked it.
result-unranked-ghost = Not ranked: the deal was known.
result-unranked-practice = Practice: only your first try counts.
result-rating = Rating { $rating } ({ $change })
result-provisional = The ? goes when you have played enough rated matches.
result-limit-new-rival = Above 1700, only a win over a rival with five real rated matches adds points.
result-limit-same-rival = Above 1700, one rival can give you only three wins' worth of points in a day.

## The controls of a replay

replay-position = Position
replay-watch-again = Watch again
# Lets a replay run.
replay-play = Play
replay-pause = Pause
replay-speed = Speed { $speed }
replay-download = Download

## Reporting a player

# A verb.
report-report = Report
report-player = Report { $name }
report-title = Tell a moderator
report-what-about = Why are you reporting { $name }?
report-who = Who?
report-not-sure = Not sure
report-why = Why?
report-cheating = Cheating
report-bad-name = Bad name
report-other = Other
report-details = What did you see?
report-needs-details = Write a few words about it.
report-who-sees = Only moderators see who has sent a report.
report-send = Send the report
report-sent = Thank you. A moderator will look at it.
# What the moderators read, such as "Cheating: never missed".
report-reason = { $complaint }: { $details }

## Messages to a player

news-title = News for you
news-got-it = Got it
news-held = Your score is being checked
news-held-why = It is among the best of all time, so a moderator looks at it before it goes on the board.
news-approved = Your score is on the board
news-approved-why = A moderator has approved it.
news-removed = Your score was removed
news-removed-why = A moderator has voided the run. Your next best, if you have one, takes its place.
news-voided = A match was voided
news-voided-why = A moderator has taken it back for both players.
news-points-back = You have points back
news-points-back-why = A player who took points from you has been banned.
news-renamed = Your name was changed
news-renamed-why = A moderator has named you { $name }. If you have a password, sign in with that name.

## Moderation: the screen and its tabs

moderation-title = Moderation
moderation-queue = Queue
moderation-players = Players
moderation-log = Log
moderation-waiting = { $count } waiting
moderation-only = For moderators only
moderation-only-advice = The server's host chooses the moderators. If you are one, sign in first.
moderation-own-case = This concerns you, so another moderator has to decide it.
moderation-open-file = File of { $name }

## Moderation: the queue

reports-none = Nothing is waiting
reports-none-advice = Players' reports, the server's flags and records in review come here.
reports-report = Reported by a player
reports-flag = Flagged by the server
reports-review = Record in review
reports-review-why = It would be among the best of all time, and is off the board until you approve it.
reports-written = { $name } wrote: “{ $reason }”
# A score, or such as "Won".
reports-result = Result: { $result }
reports-ban-player = Ban { $name }
sign-pace = Solved in { $time }. That is close to { $floor }, under which a win counts as too fast for a person.
sign-evenness = The moves were as even as a clock: their timing varied by { $percent }%. Under { $least }% is unlike a person.
sign-leap = The score is { $score }, far better than this player's next best, { $best }.
sign-easy-wins = Within a day, this player won { $count } rated matches that were given up before they were really played.
sign-unknown = There is a sign that only a newer client can explain.

## Moderation: finding a player

search-find = Find
search-name-or-id = Name or id
search-hint = A part of the name is enough.
search-nobody = Nobody found
search-more = There may be more. Type more of the name.

## Moderation: a player's file

file-title = Player file
file-banned = Banned
file-deleted = Account deleted
file-moderator = Moderator
file-name-locked = Name locked
file-since = Here since { $day }.
file-address-shared =
    { $count ->
        [one] No other player was last seen at this network address.
       *[other] { $count } players share this network address, as a class or a family would.
    }
file-barred-until = New guests from this address are barred until { $time }.
file-log = Their log
file-export = Export data
file-rivals = Rivals in 30 days
file-no-rivals = No rated matches in that time.
file-rivals-legend = The points that this player gained from each, over their wins–losses–draws.
file-unplayed = { $count } given up early
file-ranked = Ranked
file-in-review = In review
file-removed = Removed
file-too-fast = Too fast to be ranked

## Moderation: acts. Each has a name for its button, what it does, and the button that does it

act-ban = Ban
act-ban-effect = { $name } will leave the boards, and be unable to play. Rivals get back the points that they lost to them in the last 30 days.
act-ban-yes = Yes, ban
act-unban = Unban
act-unban-effect = { $name } will be able to play again. Rivals keep the points that they got back.
act-unban-yes = Yes, unban
act-unbar = Lift the bar
act-unbar-effect = New guests will be let in again from the address of { $name }.
act-unbar-yes = Yes, lift it
act-rename = Rename
act-rename-effect = { $name } gets a new name, which is locked. Nobody can take the old one.
act-rename-yes = Yes, rename
act-lock = Lock name
act-lock-effect = { $name } will be unable to change their name.
act-lock-yes = Yes, lock it
act-unlock = Unlock name
act-unlock-effect = { $name } will be able to change their name again.
act-unlock-yes = Yes, unlock it
act-reset = Reset password
act-reset-effect = { $name } will be logged out everywhere, and will need the new password from you. Be sure who is asking.
act-reset-yes = Yes, reset it
act-delete = Delete player
act-delete-effect = The name, records and ratings of { $name } will be removed. This cannot be undone.
act-delete-yes = Delete for good
act-void = Void
act-void-run-effect = The run leaves the boards, and the player's next best takes its place. You can restore it later.
act-void-rated-effect = The match is taken back from both players' ratings. This cannot be undone.
act-void-yes = Yes, void it
act-approve = Approve
act-approve-effect = The score goes on the board, and the player is told.
act-approve-yes = Yes, approve it
act-restore = Restore
act-restore-effect = The run counts again, and the player is told.
act-restore-yes = Yes, restore it
act-dismiss = Dismiss
act-dismiss-effect = It leaves the queue, and nothing happens to the player or the match.
act-dismiss-yes = Yes, dismiss it
act-remove = Remove
act-remove-effect = { $name } leaves this board in every period, until their next score. This cannot be undone.
act-remove-yes = Yes, remove it
act-app-ban-effect = { $name } will leave all of that game's boards, and their scores will be refused. You can undo this from the log.
act-app-unban-effect = The records of { $name } will come back, and their scores will count again.
act-app-rename-effect = { $name } gets a new name, which their game cannot change.
act-reason = Reason (optional)
act-new-name = New name
act-bar = Bar new guests too
act-bar-unknown = This player's network address is not known, so it cannot be barred.
act-bar-days =
    { $days ->
        [one] { $days } day
       *[other] { $days } days
    }
act-done = Done.
act-done-ratings =
    { $count ->
        [one] Done. { $count } rating was put right.
       *[other] Done. { $count } ratings were put right.
    }
act-password-title = New password
act-password-once = Pass it on to the player. It is shown only this once.
act-password-copy = Copy
act-password-done = I have it

## Moderation: the log

log-empty = Nothing has been done yet
log-one-player = Only what was done to one player, or by them.
log-show-all = Show all acts
log-by-moderator = #{ $number } · by { $name } · { $time }
log-by-host = #{ $number } · by the host · { $time }
log-reason = Reason: { $reason }
log-names = From { $old } to { $new }.
log-barred =
    { $days ->
        [one] The address was barred for { $days } day.
       *[other] The address was barred for { $days } days.
    }
log-ratings =
    { $count ->
        [one] { $count } rating changed.
       *[other] { $count } ratings changed.
    }
log-records =
    { $count ->
        [one] A record changed in { $count } period.
       *[other] A record changed in { $count } periods.
    }
log-ban = Banned a player
log-unban = Unbanned a player
log-unbar = Lifted a bar
log-rename = Renamed a player
log-lock = Locked a name
log-unlock = Unlocked a name
log-reset = Reset a password
log-export = Exported a player's data
log-delete = Deleted a player
log-grant = Made a moderator
log-revoke = Removed a moderator
log-void = Voided a match
log-approve = Approved a run
log-dismiss = Dismissed a report
log-add-app = Added an app
log-replace-app-key = Replaced an app's key
log-revoke-app-key = Revoked an app's key
log-delete-app = Deleted an app
log-remove-record = Removed a record
log-unknown = Another act

## What went wrong, and what to do about it

error-unreachable = Cannot reach the server
error-unreachable-advice = Check your connection, and that the server is running.
error-upgraded = The server has been upgraded
error-upgraded-advice-browser = Reload to get the new version. Your seat and records are kept.
error-upgraded-advice-desktop = This client cannot understand it. Check the address, install the new client, or play in a browser.
error-restarting = The server is restarting
error-restarting-advice = Your match is saved, and goes on when it is back.
error-room-full = This room is full
error-room-full-advice = Every seat is taken, but you can watch.
error-kicked = The host has removed you
error-kicked-advice = You cannot come back to this party.
error-not-host = Only the host can do that
error-not-host-advice = The host has a crown in the waiting room.
error-not-a-party = Only a party can do that
error-not-a-party-advice = Open one from the home screen.
error-too-few = A party needs two players
error-too-few-advice = Invite somebody, or add a bot.
error-bad-bot = There is no room for those bots
error-bad-bot-advice = Add fewer.
error-bad-emote = This server does not know that emote
error-bad-emote-advice = Choose another.
error-cannot-follow = That field cannot be shown
error-cannot-follow-advice = You can follow others once you are out.
error-no-room = No such room
error-no-room-advice = It has closed, or the code is mistyped. Ask for a new invite.
error-replaced = You are playing elsewhere
error-replaced-advice = Your seat went to another window or device of yours.
error-no-show = The match did not start
error-no-show-advice = Not everybody was ready in time. No rating changed.
error-declined = The challenge was declined
error-declined-advice = Try somebody else, or a quick match.
error-challenge-ended = The challenge is over
error-challenge-ended-advice = It was taken back, or was not answered in time.
error-not-accepting = This player takes no challenges
error-not-accepting-advice = You can still send them the link to a room.
error-tournament-full = The tournament is full
error-tournament-full-advice = You can still watch it.
error-too-many-tournaments = Too many tournaments
error-too-many-tournaments-advice = A player may have two that are not over. Wait for one to end.
error-banned = This player is banned
error-banned-advice = Ask a moderator or the server's host if this is a mistake.
error-logged-out = You have been logged out
error-logged-out-advice = Sign in again, or play on as a guest.
error-replay-expired = This replay has expired
error-replay-expired-advice = Only replays behind a record are kept for good.
error-no-match = No such match
error-unfinished = This match is not over yet
error-unfinished-advice = Open the link again when it has ended.
error-sealed = Sealed until midnight UTC
error-sealed-advice = This is today's daily deal. Its replays and ghosts open when the day is over.
error-no-ghost = This match has no ghost
error-no-ghost-advice = Only a solo run that has come to its end can be raced.
error-busy = The server is busy
error-busy-advice = Nothing is lost. Try again in a moment.
error-rate-limited = Not so fast
error-rate-limited-advice = Wait a moment, and try again.
error-name-taken = That name is taken
error-name-taken-advice = Somebody has it or one just like it, or a moderator has withdrawn it. Try another.
error-bad-name = That name cannot be used
# Where this is empty, the server's own message is shown, which is in English.
error-bad-name-advice = { "" }
error-bad-password = That password cannot be used
# Where this is empty, the server's own message is shown, which is in English.
error-bad-password-advice = { "" }
error-too-many-rooms = You have too many rooms open
error-too-many-rooms-advice = Finish or leave one of them.
error-left-queue = The search has stopped
error-left-queue-advice = You started a match or another search, or cancelled this one, in another window.
error-bad-board = That board cannot be made
error-wrong-password = Wrong name or password
error-wrong-password-advice = Try again.
error-no-record = You are not on this board yet
error-no-record-advice = Play a ranked match.
error-no-transfer = That code does not work
error-no-transfer-advice = It is mistyped, used up or too old. Make a new one on the other device.
error-name-locked = Your name is locked
error-name-locked-advice = Only a moderator can change it.
error-barred = No new guests from this network
error-barred-advice = A moderator has barred them for some days. You can still sign in if you have a password.
error-cooling-down = Take a short break
error-cooling-down-advice = You left several matches before they began. The search starts by itself in:
error-bad-report = That report cannot be sent
# Where this is empty, the server's own message is shown, which is in English.
error-bad-report-advice = { "" }
error-forbidden = You may not do that
# Where this is empty, the server's own message is shown, which is in English.
error-forbidden-advice = { "" }
error-no-report = That is no longer in the queue
error-no-report-advice = Another moderator has dealt with it.
error-not-applicable = That cannot be done now
# Where this is empty, the server's own message is shown, which is in English.
error-not-applicable-advice = { "" }
error-other = That did not work
error-logged-out-button = Sign in or play as a guest
error-left-queue-button = Search again
error-on-one-line = { $what }: { $advice }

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
race-party = Everybody gets the same puzzle. Places go by who finishes first, and the race stays open for a while after the winner.
race-closes = The race ends in { $seconds } s
race-finished = You are #{ $place }! The race ends in { $seconds } s
# In place of the progress of somebody who has given up.
race-gave-up = Out
race-show-board = Show the board of { $name }
race-pick-a-board = Choose a name to see that board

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
grid-strike-title = Grid Strike
grid-strike-tagline = Line them up. Let none break through.
grid-strike-level-normal = Normal
grid-strike-level-normal-detail = 15×12, 5 lives
grid-strike-help-controls = The arrow keys move one cell a tap, and { $fire } fires. On a touch screen, drag anywhere: the ship fires by itself.
grid-strike-help-beam = Your beam destroys every plane and bullet in its line. Several planes with one shot are worth more.
grid-strike-help-planes = Every 2 seconds, each plane fires three bullets. A plane that lives too long flashes, then breaks through. A hit or a breakthrough costs a life.
grid-strike-help-stars = Stars add fire. The first turns your beam into two diagonals, and the second gives you all three. From the seventh on, each adds a life.
grid-strike-coop = Two ships hold one field against larger waves, for one score.
grid-strike-versus = Your kills block incoming raiders, then send some to your rival. Last ship flying wins; best of three.
grid-strike-party = Everybody defends a field of their own, and kills send raiders to a rival. Each knock-out earns a badge, which makes your attacks stronger. The last ship flying wins.
# Over the number of ships that are left in a party.
grid-strike-flying = FLYING
grid-strike-final-duel = FINAL DUEL
# A verb: choose whom to attack. The next four are the choices.
grid-strike-aim = Aim
grid-strike-aim-random = Random
grid-strike-aim-attackers = Attackers
grid-strike-aim-weakest = Weakest
grid-strike-aim-leader = Leader
grid-strike-next-aim = Next aim
grid-strike-target = Target
# A single attacker is named instead.
grid-strike-attacked-by =
    { $count ->
        [0] No attacker
       *[other] { $count } attackers
    }
grid-strike-knock-out = K.O. { $name }
grid-strike-put-out = { $by } knocked out { $name }
grid-strike-went-out = { $name } is out
# $place is such as "#3 of 16".
grid-strike-you-are-out = Out: { $place }
grid-strike-follow = Follow { $name }
grid-strike-follow-touch = Tap a tile to follow it
grid-strike-follow-keys = Click a tile to follow it, or press { $key }
grid-strike-skip = See the result
grid-strike-stat-stage = Stage
grid-strike-stat-kills = Planes
grid-strike-stat-best-shot = Best shot
grid-strike-stat-breakthroughs = Got through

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
sky-raid-title = Sky Raid
sky-raid-tagline = Fly close, chain kills, down the boss
sky-raid-level-arcade = Arcade
sky-raid-level-arcade-detail = Bosses, pick-ups, chains
sky-raid-level-classic = Classic
sky-raid-level-classic-detail = Let no plane slip past
sky-raid-level-duel = Duel
sky-raid-level-duel-detail = Best of three
sky-raid-help-controls = Fly with the arrow keys or WASD, and hold { $fire } to fire. Or drag anywhere: the ship follows, and fires by itself.
sky-raid-help-hit-box = Only the small gold square in the middle of your ship can be hit. Keep it away from planes and from glowing pink bullets.
sky-raid-help-arcade = Arcade: quick kills and grazed bullets build a chain that multiplies your points, up to 8 times. A kill from close by counts double. Wipe out a whole formation, and it drops a pick-up.
sky-raid-help-bomb = { $bomb } drops a bomb, which clears every bullet but ends your chain.
sky-raid-help-classic = Classic: the closer you are to a plane, the more it is worth. Every tenth that slips past costs a life.
sky-raid-coop = One sky and one score, with three lives each.
sky-raid-versus = Face to face: three hits win a round. Fire in bursts, or your gun jams.
sky-raid-stat-stage = Stage
sky-raid-stat-hits = Hits
sky-raid-stat-kills = Planes
sky-raid-stat-best-chain = Best chain
sky-raid-stat-slipped = Slipped past

## Minesweeper

mines-mines = Mines
mines-deal-again = Deal again
mines-tap-to-flag = Tap to flag
mines-begin-at-mark = Begin at the marked cell
mines-touch-opens = Tap to open, hold to flag
mines-touch-flags = Tap to flag, hold to open
# 3BV is the fewest clicks that clear the board.
mines-summary = 3BV { $done }/{ $all }  ·  { $speed } 3BV/s  ·  efficiency { $efficiency }%
mines-title = Minesweeper
mines-tagline = Read the numbers, beat the clock
mines-level-beginner = Beginner
mines-level-intermediate = Intermediate
mines-level-expert = Expert
mines-level-beginner-no-guess = Beginner, no guess
mines-level-intermediate-no-guess = Intermediate, no guess
mines-level-expert-no-guess = Expert, no guess
mines-level-wide = Wide
mines-level-wide-detail = 25×16, 50 mines
mines-help-goal = Open every cell that has no mine. A number counts the mines in the eight cells around it. Your first click is always safe, and starts the clock.
mines-help-mouse = Left click opens, and right click flags. Once a number has all its flags, click it to open the rest around it. The middle button, or both buttons, do the same.
mines-help-touch = On a touch screen, tap to open and hold to flag; the flag button swaps the two. Pinch to zoom. With keys, the arrows move, { $fire } opens and { $bomb } flags.
mines-help-no-guess = A no-guess board can be finished by logic alone: begin at the marked cell. The face, or { $restart }, deals again.
mines-help-three-bv = 3BV is the fewest clicks that clear a board without flags, so 3BV/s compares your speed on easy and hard boards.
mines-versus = Race on the same no-guess board; a mine freezes you for 10 seconds.
mines-stat-three-bv = 3BV
mines-stat-three-bv-per-second = 3BV/s
mines-stat-clicks = Clicks
mines-custom-width = Width
mines-custom-height = Height
mines-custom-mines = Mines
mines-level-beginner-detail = 9×9, 10 mines
mines-level-intermediate-detail = 16×16, 40 mines
mines-level-expert-detail = 30×16, 99 mines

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
link-title = Link Link
link-tagline = Match the animals, clear the board
link-level-normal = Normal
link-level-normal-detail = 18×8, 36 animals
link-level-easy = Easy
link-level-easy-detail = 14×6, 21 animals
link-level-gravity = Gravity
link-level-gravity-detail = 18×8, tiles fall
link-help-pairs = Pick two of the same animal. They vanish if a clear path with at most two corners joins them. The path may run outside the board.
link-help-goal = Clear the board as fast as you can. Every deal can be cleared. If you run out of moves, the tiles are reshuffled. A reshuffle or a hint adds 10 seconds.
link-help-controls = Click or tap a tile, or move with the arrows and pick with { $fire }. { $bomb } asks for a hint, and { $restart } deals again.
link-help-credit = Animals: Twemoji, © Twitter, Inc. and other contributors, under CC BY 4.0 (creativecommons.org/licenses/by/4.0).
link-versus = Race to clear the same deal. A hint or a reshuffle freezes you for 3 seconds.
link-stat-links = Pairs
link-stat-hints = Hints
link-stat-reshuffles = Reshuffles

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
rabbit-title = Rabbit Escape
rabbit-tagline = Fence it in before it gets away
rabbit-level-normal = Normal
rabbit-level-normal-detail = Wary, par 7–8
rabbit-level-easy = Easy
rabbit-level-easy-detail = Hasty, par 6–7
rabbit-level-hard = Hard
rabbit-level-hard-detail = Cunning, par 8–9
rabbit-help-goal = Put down a stone, and the rabbit hops one cell. Shut it in on all six sides to win. If it reaches the sand at the edge, it is gone.
rabbit-help-tactics = Build well ahead of it: stones at its heels never catch it. Fewer rabbit moves rank higher, then less time.
rabbit-help-par = Every board can be won in par, and some in less. After a loss you can step through the winning line.
rabbit-help-controls = Click or tap a cell, or move with the arrows and press { $fire }. { $restart } deals again.
rabbit-versus = Race to catch the same rabbit. If yours escapes, you start over after 5 seconds.
rabbit-stat-par = Par
