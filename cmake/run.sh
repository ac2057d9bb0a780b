# For the `dev` scripts of the engine and of its games, which set `root` and have a function `build TARGET`.
# src/tactus/app/watch.hpp has the game's side of --watch, and the files that the two exchange.

# build_and_run TARGET PROGRAM [FLAG...]
build_and_run() {
  local flag watching=
  target=$1 command_line=("$2")
  for flag in "${@:3}"; do
    if [[ $flag == --watch ]]; then watching=yes; else command_line+=("$flag"); fi
  done
  [[ -z $watching ]] || watch_sources
  build "$target"
  exec "${command_line[@]}"
}

# Changes when a source file is saved, added or removed.
sources_stamp() {
  find "$root/" -mindepth 1 \( -name '.*' -o -path "$root/build" -o -name assets \) -prune -o -regextype posix-extended \
    -regex '.*(\.([ch](pp|xx)?|cc|hh|inl|ipp|wgsl|cmake)|/CMakeLists\.txt)' -printf '%T@ %s %p\n' 2>/dev/null | cksum || true
}

program_stamp() { stat --format '%i %y' "${command_line[0]}" 2>/dev/null || true; }

game_is_running() { [[ -n $game_id ]] && kill -0 "$game_id" 2>/dev/null; }

start_game() {
  rm -f "$exchange/restart"
  "${command_line[@]}" --watch-folder "$exchange" <&0 &
  game_id=$! started_at=$SECONDS running_stamp=$(program_stamp)
}

# It has five seconds to do as it was asked.
wait_for_game() {
  local turn
  for ((turn = 0; turn < 500; ++turn)); do
    game_is_running || break
    sleep 0.01
  done
  if game_is_running; then kill -KILL "$game_id"; fi
  if [[ -n $game_id ]]; then wait "$game_id" || true; fi
  game_id=
}

# show error|notice, with the text on standard input.
show() { cat >"$exchange/draft" && mv "$exchange/draft" "$exchange/$1"; }

rebuild() {
  if ! build "$target" 2>&1 | tee "$exchange/log" >&2; then
    { grep -E ' [Ee]rror[: ]|undefined (symbol|reference)' "$exchange/log" || tail -n 8 "$exchange/log"; } | awk 'NR <= 8' | show error
    return
  fi
  rm -f "$exchange/error"
  if game_is_running && [[ $(program_stamp) == "$running_stamp" ]]; then return; fi
  touch "$exchange/restart"
  wait_for_game
  crashes=0
  start_game
}

after_game_ended() {
  local status=0 cause
  wait "$game_id" || status=$?
  game_id=
  [[ $status != [02] && ! -e $exchange/quit ]] || exit "$status"
  cause="failed with exit code $status"
  ((status <= 128)) || cause="crashed with SIG$(kill -l "$status")"
  ((SECONDS - started_at < 10)) || crashes=0
  if ((++crashes > 1)); then
    echo "dev: the game $cause again. Save a source file, and it goes on from its last good state" >&2
    return
  fi
  echo "dev: the game $cause, and goes back to its last good state" >&2
  show notice <<<"The game $cause, and is back at its last good state."
  start_game
}

# It never returns.
watch_sources() {
  local built_stamp='' stamp
  exchange=$(mktemp -d) game_id='' crashes=0
  trap 'game_is_running && kill "$game_id"; wait_for_game; rm -rf "$exchange"' EXIT
  trap 'exit 130' INT TERM HUP
  while true; do
    if [[ -n $game_id ]] && ! game_is_running; then after_game_ended; fi
    stamp=$(sources_stamp)
    if [[ $stamp == "$built_stamp" ]]; then
      sleep 0.1
    else
      built_stamp=$stamp
      rebuild
    fi
  done
}
