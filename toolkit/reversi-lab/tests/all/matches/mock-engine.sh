#!/bin/sh
# usage: mock-engine.sh FOLDER ANSWER
# A GTP engine that starts a child, logs both ids and its commands in FOLDER,
# and meets genmove with ANSWER: crash, hang, flood, or the text of a reply.
sleep 600 &
echo "$$ $!" >>"$1/pids"
while read -r command; do
  echo "$command" >>"$1/commands"
  case "$command:$2" in
    genmove*:crash) echo "out of memory" >&2 && exit 3 ;;
    genmove*:hang) wait ;;
    genmove*:flood) yes ;;
    genmove*) printf '%s\n\n' "$2" ;;
    list_commands*) printf '= set_game\ntime_settings\ntime_left\n\n' ;;
    *) printf '=\n\n' ;;
  esac
done
wait
