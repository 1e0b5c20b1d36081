# shellcheck shell=bash
# Sourced by the scripts that watch the queue. They set 'out' to the run's folder.

state() {
  squeue --noheader --states=all --format=%T "$@"
}

await() {
  until "$@"; do
    if ((SECONDS > 240)); then
      tail -n 20 "${out:?}"/logs/* >&2
      exit 1
    fi
    sleep 0.05
  done
}
