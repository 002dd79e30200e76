# Save as .github/workflows/wherefix-failed-run.yml. Put your test workflow's name in place of CI, and the owner of
# wherefix's repository in place of OWNER.
name: wherefix on a failed run

on:
  workflow_run:
    workflows: [CI]
    types: [completed]

permissions:
  actions: read
  contents: read
  pull-requests: write

# Two runs at once could both post.
concurrency: wherefix-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}

jobs:
  answer:
    if: github.event.workflow_run.event == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      # This job can write, so the pull request's code is only fetched: never check it out or run it here.
      - run: git fetch origin "$HEAD_SHA"
        env:
          HEAD_SHA: ${{ github.event.workflow_run.head_sha }}
      - uses: OWNER/wherefix@main
