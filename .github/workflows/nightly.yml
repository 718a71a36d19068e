# The cases on real GPUs, in shards, against the last green run. See docs/nightly.md.
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: Use no baseline, which accepts lost coverage. Failures still fail.
        type: boolean
        default: false

permissions:
  actions: read
  contents: read

concurrency: nightly-${{ github.ref }}

defaults:
  run:
    shell: bash

env:
  GPUS_PER_RUNNER: 1

jobs:
  shard:
    runs-on: [self-hosted, linux, gpu]
    timeout-minutes: 130
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - name: Run the shard
        timeout-minutes: 120 # before the job's limit, so that an unfinished run is uploaded
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: >
          make run
          ARGS="--device cuda --require-gpus $GPUS_PER_RUNNER --shard $SHARD --out reports/runs/shard"
      # Every attempt that GitHub keeps is merged, so a luckier one cannot replace a failure.
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}-attempt-${{ github.run_attempt }}
          path: reports/runs/shard
          if-no-files-found: error
          retention-days: 7

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install .
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards

      # "Re-run all jobs" discards the earlier attempts' artifacts, and their failures with them.
      - name: Check that the first attempt is still here
        if: ${{ github.run_attempt != '1' }}
        run: |
          if ! compgen -G 'shards/shard-*-attempt-1/run.json' >/dev/null; then
            echo "The first attempt's results are gone, so this one cannot show that the night" \
              "was good. Start a new run of the workflow." | tee -a "$GITHUB_STEP_SUMMARY"
            exit 1
          fi

      # Only a run that was green at its first attempt can be the baseline.
      # A green run whose artifact cannot be had fails the night: it is never passed over.
      - name: Fetch the last green run
        if: ${{ !cancelled() && !inputs.accept }}
        run: |
          green=$(gh run list --workflow nightly.yml --branch "$GITHUB_REF_NAME" --status success \
            --limit 1000 --json attempt,databaseId \
            --jq 'map(select(.attempt == 1))[0].databaseId // empty')
          if [[ -n $green ]]; then
            gh run download "$green" --name nightly --dir baseline
            test -f baseline/run.json
          else
            echo "No first attempt has been green yet, so there is no baseline." >> "$GITHUB_STEP_SUMMARY"
          fi

      - name: Merge, and compare with it
        if: ${{ !cancelled() }}
        run: |
          mapfile -t shards < <(find shards -maxdepth 2 -name run.json -printf '%h\n' | sort)
          baseline=()
          if [[ -f baseline/run.json ]]; then baseline=(--baseline baseline); fi
          gpurepro merge "${shards[@]}" --out nightly "${baseline[@]}"

      - name: Add the history to the report
        if: ${{ !cancelled() && hashFiles('nightly/run.json') != '' }}
        run: |
          runs=(nightly)
          for id in $(gh run list --workflow nightly.yml --branch "$GITHUB_REF_NAME" \
            --status completed --limit 30 --json databaseId --jq '.[].databaseId'); do
            if gh run download "$id" --name nightly --dir "history/$id"; then runs+=("history/$id"); fi
          done
          GITHUB_STEP_SUMMARY='' gpurepro report "${runs[@]}" --out nightly/report.html

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: nightly
          path: nightly
          if-no-files-found: error
          overwrite: true
          retention-days: 90
