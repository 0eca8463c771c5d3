#!/bin/sh
# A scripted engine for UCI and XBoard. It moves a knight to and fro, until in its first game (or
# the game that its second argument numbers) it does what its first argument says.
# It keeps its notes in the working directory: `pids`, `heard`, and `games` for a misbehaving one.
fault=${1:-none}
faulty_game=${2:-1}
echo $$ >>pids

start_game() {
    plies=0
    act=none
    playing=
    [ "$fault" = none ] && return
    echo >>games
    # The referee's first `new game` is only a check that the engine works.
    [ "$(wc -l <games)" -eq $((faulty_game + 1)) ] && act=$fault
}

leave_a_child() {
    sleep 600 &
    echo $! >>pids
}

think() {
    case $((plies % 4)) in
    0) move=g1f3 ;;
    1) move=g8f6 ;;
    2) move=f3g1 ;;
    *) move=f6g8 ;;
    esac
    case $act in
    crash) exit 3 ;;
    vanish) rm ./script && exit ;;
    crash-with-child) leave_a_child && kill -s KILL $$ ;;
    hang) leave_a_child && : >hanging && wait ;;
    chatter) while sleep 0.05; do echo "info nodes 1"; done ;;
    flood) exec yes "info string and another thing" ;;
    endless-line) exec cat /dev/zero ;;
    slow) sleep 4 ;;
    illegal) move=e2e5 ;;
    garbage) move=$(printf '}"\033\377') ;;
    resign) echo resign ;;
    claim) echo "1-0 {I say so}" ;;
    esac
    printf '%s\n%s %s\n' "$1" "$2" "$move"
    plies=$((plies + 1))
}

while read -r line; do
    echo "$line" >>heard
    case $line in
    uci) printf 'id name Script\noption name Hash type spin default 1 min 1 max 8\nuciok\n' ;;
    protover*) echo "feature myname=\"Script\" ping=1 usermove=1 memory=1 done=1" ;;
    isready) echo readyok ;;
    ping*) echo "pong ${line#ping }" ;;
    ucinewgame | new) start_game ;;
    "position startpos") plies=0 ;;
    position*) plies=$(((${#line} - 23) / 5)) ;;
    usermove*) plies=$((plies + 1)) && [ "$playing" ] && think "3 25 0 100 ..." move ;;
    "go "*) think "info depth 3 score cp 25" bestmove ;;
    go) playing=yes && think "3 25 0 100 ..." move ;;
    quit) exit ;;
    esac
done
