# Save as .github/workflows/wherefix.yml, and put the owner of wherefix's repository in place of OWNER.
name: wherefix

on:
  issues:
    types: [opened, edited]
  # Tracebacks often arrive in a comment.
  issue_comment:
    types: [created, edited]
  # An issue's run may only read the cache. These runs fill it, and keep it from expiring.
  push:
    branches: [main, master]
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:

permissions:
  contents: read
  issues: write

# Two runs at once could both post.
concurrency: wherefix-${{ github.event.issue.number || 'cache' }}

jobs:
  answer:
    if: ${{ !github.event.issue || (github.event.issue.state == 'open' && !github.event.issue.pull_request) }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # Past commits are evidence.
          persist-credentials: false
      - uses: OWNER/wherefix@main
        with:
          min-confidence: 0.5
