# The repository's package.json names lakegate by its git URL. Set DATABRICKS_HOST, DATABRICKS_CLIENT_ID and
# DATABRICKS_CLIENT_SECRET as masked CI/CD variables, and add a nightly pipeline schedule.
# Clear "Protect variable" on each: it is selected by default, and merge requests do not receive protected variables.
.lakegate:
  image: node:26
  before_script:
    - npm ci --allow-git=root
  artifacts:
    when: always
    paths: [reports]
    reports:
      junit: reports/junit.xml

# The strict run: every finding fails it.
lakegate-nightly:
  extends: .lakegate
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - npx --no-install lakegate run --junit reports/junit.xml --markdown reports/report.md --json reports/results.json

# The gate: it fails only for what the merge request changes. To lift its blocks, add the label lakegate-approved and
# run a new pipeline.
lakegate:
  extends: .lakegate
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    # The first variable is set only in a merged results pipeline.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - case ",$CI_MERGE_REQUEST_LABELS," in *,lakegate-approved,*) approve=--approve ;; *) approve= ;; esac
    - npx --no-install lakegate run --base "$base" $approve --junit reports/junit.xml --markdown reports/report.md
