#!/usr/bin/env bash
# The batch script of both jobs that ./submit starts. Its command line overrides these defaults.
#SBATCH --ntasks=1
#SBATCH --time=30
#SBATCH --requeue
#SBATCH --open-mode=append

# Then come the number of shards, or for the last job the array's id, and options for ols.
modules=$1 java=$2 jar=$3 out=$4 command=$5

# Slurm sends USR1 shortly before the time limit, which --requeue alone does not cover.
out_of_time='' sweep=''
stop() {
  [[ -z $sweep ]] || kill -TERM "$sweep" 2>/dev/null
}
trap 'out_of_time=yes; stop' USR1

if [[ -n $modules ]]; then
  # shellcheck source=/dev/null
  command -v module >/dev/null || source /etc/profile
  read -ra names <<<"$modules"
  module load "${names[@]}" || exit
fi

case $command in
  analyse)
    exec "$java" -jar "$jar" analyse "$out" --out "$out" "${@:7}"
    ;;
  detect)
    "$java" -jar "$jar" detect --out "$out" --shard "$SLURM_ARRAY_TASK_ID/$6" "${@:7}" || exit
    exec touch "$out/logs/.accepted-$SLURM_ARRAY_JOB_ID"
    ;;
  merge)
    # If every task was refused, the folder's parts may be complete, but of an earlier search.
    if [[ ! -e $out/logs/.accepted-$6 ]]; then
      echo "No task of array $6 succeeded, so nothing is merged; see $out/logs/detect-$6_*.log" >&2
      exit 1
    fi
    exec "$java" -jar "$jar" merge "$out" --out "$out/hits.csv"
    ;;
esac

rows() {
  cat "$out"/measurements*.csv "$out"/rounds*.csv 2>/dev/null | grep -vc '^variant,'
}

rows_before=$(rows)
trap stop TERM
"$java" -jar "$jar" sweep --out "$out" --shard "$SLURM_ARRAY_TASK_ID/$6" "${@:7}" &
sweep=$!
[[ -z $out_of_time ]] || stop
# A trap ends 'wait' early, while the sweep still holds its lock.
while kill -0 "$sweep" 2>/dev/null; do
  wait "$sweep"
done
wait "$sweep"
status=$?

if [[ -n $out_of_time ]] && ((status > 128)); then
  if (($(rows) > rows_before)); then
    echo "The time limit is near: requeuing." >&2
    # For one task of an array, SLURM_JOB_ID names the whole array.
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
  else
    echo "The time limit came before one point was measured; submit with a longer --time." >&2
  fi
fi
exit "$status"
