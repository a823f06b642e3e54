# The repository's package.json names lakegate by its git URL. Set DATABRICKS_HOST, DATABRICKS_CLIENT_ID and the
# secret DATABRICKS_CLIENT_SECRET as pipeline variables. In Azure Repos, a branch policy takes the place of `pr`.
# To lift the blocks of a pull request, set the pipeline variable APPROVED_PULL_REQUEST to its number and queue it again.
trigger: none
pr: [main]

schedules:
  - cron: "17 5 * * *"
    displayName: Nightly
    branches:
      include: [main]
    always: true

pool:
  vmImage: ubuntu-latest

steps:
  - checkout: self
    fetchDepth: 0

  - task: UseNode@1
    inputs:
      version: 26.x

  - bash: npm ci --allow-git=root
    displayName: Install lakegate

  # The nightly run is strict. A pull request fails only for what it changes.
  - bash: |
      args=(--junit reports/junit.xml --markdown reports/report.md --json reports/results.json)
      if [ -n "$SYSTEM_PULLREQUEST_TARGETBRANCH" ]; then
        args+=(--base "origin/${SYSTEM_PULLREQUEST_TARGETBRANCH#refs/heads/}")
        if [ "$APPROVED_PULL_REQUEST" = "${SYSTEM_PULLREQUEST_PULLREQUESTNUMBER:-$SYSTEM_PULLREQUEST_PULLREQUESTID}" ]; then
          args+=(--approve)
        fi
      fi
      exec npx --no-install lakegate run "${args[@]}"
    displayName: Run the checks
    env:
      DATABRICKS_CLIENT_SECRET: $(DATABRICKS_CLIENT_SECRET)

  - task: PublishTestResults@2
    condition: succeededOrFailed()
    inputs:
      testResultsFormat: JUnit
      testResultsFiles: reports/junit.xml
      testRunTitle: lakegate

  # A build accepts an artifact name once, so each attempt has its own.
  - publish: reports
    artifact: lakegate-reports-$(System.StageAttempt)-$(System.JobAttempt)
    condition: succeededOrFailed()
