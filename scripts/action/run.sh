#!/usr/bin/env bash
# Runs the checks and records their exit code, so that the comment is written whatever the verdict.
set -euo pipefail

junit="$INPUT_REPORTS/junit.xml"
markdown="$INPUT_REPORTS/report.md"
json="$INPUT_REPORTS/results.json"
args=(run "--junit=$junit" "--markdown=$markdown" "--json=$json")

# Adds the flag once for each line of the input that is not blank.
add_flag() {
  while read -r line; do
    if [[ -n $line ]]; then args+=("--$1=$line"); fi
  done <<<"$2"
}

add_flag project "$INPUT_PROJECT"
add_flag target "$INPUT_TARGET"
add_flag as-of "$INPUT_AS_OF"
add_flag select "$INPUT_SELECT"
add_flag exclude "$INPUT_EXCLUDE"
add_flag var "$INPUT_VARS"
if [[ $INPUT_ALLOW_EMPTY == true ]]; then args+=(--allow-empty); fi

if [[ -n ${INPUT_BASE:-} ]]; then
  args+=("--base=$INPUT_BASE")
  if [[ $INPUT_APPROVE == true || $HAS_APPROVE_LABEL == true ]]; then args+=(--approve); fi
fi

if [[ -f $INPUT_PREVIOUS ]]; then
  add_flag previous "$INPUT_PREVIOUS"
elif [[ -n $INPUT_PREVIOUS ]]; then
  echo '::notice title=lakegate::The file given as "previous" does not exist, so every finding counts as new.'
fi

# A run that stops early must not publish an earlier run's verdict.
rm -f -- "$junit" "$markdown"

node "$GITHUB_ACTION_PATH/dist/cli.js" "${args[@]}" &
pid=$!
# On cancellation the runner signals only this shell. lakegate needs the signal to cancel its statements.
trap 'kill -TERM "$pid"; wait "$pid" || exit' INT TERM
code=0
wait "$pid" || code=$?
printf 'exit-code=%s\njunit=%s\nmarkdown=%s\njson=%s\n' "$code" "$junit" "$markdown" "$json" >>"$GITHUB_OUTPUT"
