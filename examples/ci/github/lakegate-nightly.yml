# Copy to .github/workflows. The strict run: every finding fails it.
name: lakegate nightly

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      # Replace OWNER with the account that holds your copy of lakegate, and main with a commit.
      - uses: OWNER/lakegate@main
        env:
          DATABRICKS_HOST: ${{ vars.DATABRICKS_HOST }}
          DATABRICKS_CLIENT_ID: ${{ vars.DATABRICKS_CLIENT_ID }}
          DATABRICKS_CLIENT_SECRET: ${{ secrets.DATABRICKS_CLIENT_SECRET }}

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: lakegate-reports
          path: lakegate-reports
