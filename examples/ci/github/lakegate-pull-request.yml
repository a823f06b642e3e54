# Copy to .github/workflows. The gate: it fails only for what the pull request changes.
name: lakegate

on:
  pull_request:
    # The label lakegate-approved lifts the blocks, so a change of labels runs the gate again.
    types: [opened, synchronize, reopened, labeled, unlabeled]
  # A merge queue waits for its required checks on this event.
  merge_group:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: lakegate-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false

      # Replace OWNER with the account that holds your copy of lakegate, and main with a commit.
      - uses: OWNER/lakegate@main
        with:
          base: ${{ github.event.merge_group.base_sha || format('origin/{0}', github.base_ref) }}
          # A merge group has no labels, and each of its pull requests has already passed this check.
          approve: ${{ github.event_name == 'merge_group' }}
        env:
          DATABRICKS_HOST: ${{ vars.DATABRICKS_HOST }}
          DATABRICKS_CLIENT_ID: ${{ vars.DATABRICKS_CLIENT_ID }}
          DATABRICKS_CLIENT_SECRET: ${{ secrets.DATABRICKS_CLIENT_SECRET }}

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: lakegate-reports
          path: lakegate-reports
