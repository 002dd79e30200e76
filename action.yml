name: wherefix
description: Answers an issue, or a failed run on a pull request, with a comment that links to the code that the fix is likely to change.
branding:
  icon: crosshair
  color: blue

inputs:
  min-confidence:
    description: Stay silent unless the best place or file has this chance, from 0 to 1, of being edited by the fix.
    default: "0.5"
  top:
    description: How many places, and how many files, the comment lists.
    default: "5"
  path:
    description: The checkout, or a folder inside it that limits the candidates.
    default: "."
  issue:
    description: The number of the issue to answer. By default, that of the event.
    default: ""
  token:
    description: A token that may read and write issues.
    default: ${{ github.token }}
  author:
    description: The login that the token posts as. Only its comment is ever updated.
    default: github-actions[bot]
  llm:
    description: A language model to send the issue and code to, such as anthropic/MODEL. Set its key in the step's env.
    default: ""
  llm-url:
    description: Or the address of an OpenAI-compatible chat endpoint. Its key is WHEREFIX_LLM_KEY.
    default: ""
  llm-model:
    description: The model to ask at llm-url.
    default: ""

outputs:
  outcome:
    description: posted, updated, unchanged, withdrawn or silent; indexed if the event has no open issue.
    value: ${{ steps.answer.outputs.outcome }}
  confidence:
    description: The confidence of the best place or file.
    value: ${{ steps.answer.outputs.confidence }}
  path:
    description: The file of the best place, from the repository's root.
    value: ${{ steps.answer.outputs.path }}
  line:
    description: The line in it that the fix most likely edits.
    value: ${{ steps.answer.outputs.line }}
  comment-url:
    description: The address of the comment, if there is one.
    value: ${{ steps.answer.outputs.comment-url }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 22
        # It would look for the lock file of the repository that is being answered.
        package-manager-cache: false

    # hashFiles() sees only the workspace, and a branch's name says nothing of its content, so git hashes the source.
    - name: Identify this version
      id: source
      shell: bash
      run: |
        git init --quiet --bare "$RUNNER_TEMP/wherefix/source"
        export GIT_DIR="$RUNNER_TEMP/wherefix/source" GIT_WORK_TREE="$GITHUB_ACTION_PATH"
        git -C "$GITHUB_ACTION_PATH" -c core.autocrlf=false add --all
        tree=$(git write-tree)
        echo "tree=$tree" >> "$GITHUB_OUTPUT"
        # GitHub lets a run that an outsider can start, as any issue's is, only read the cache.
        case "$GITHUB_EVENT_NAME" in
          push | schedule | workflow_dispatch) echo "saves=true" >> "$GITHUB_OUTPUT" ;;
        esac

    - name: Restore the program
      id: program
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/wherefix/program
        key: wherefix-program-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.tree }}

    - name: Build the program
      if: steps.program.outputs.cache-hit != 'true'
      shell: bash
      run: |
        mkdir -p "$RUNNER_TEMP/wherefix/program"
        cd "$RUNNER_TEMP/wherefix/program"
        git --git-dir=../source --work-tree=. checkout-index --all --force
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run build
        npm prune --omit=dev --ignore-scripts --no-audit --no-fund

    - name: Save the program
      if: steps.source.outputs.saves == 'true' && steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/wherefix/program
        key: ${{ steps.program.outputs.cache-primary-key }}

    # The index is keyed by content, so that of any earlier commit saves nearly all the work.
    - name: Restore the index
      id: index
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/wherefix/index
        key: wherefix-index-${{ runner.os }}-${{ steps.source.outputs.tree }}-${{ github.sha }}
        restore-keys: wherefix-index-${{ runner.os }}-

    - name: Answer the issue
      id: answer
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        WHEREFIX_CACHE: ${{ runner.temp }}/wherefix/index
        CHECKOUT: ${{ inputs.path }}
        TOP: ${{ inputs.top }}
        MIN_CONFIDENCE: ${{ inputs.min-confidence }}
        AUTHOR: ${{ inputs.author }}
        ISSUE: ${{ inputs.issue }}
        LLM: ${{ inputs.llm }}
        LLM_URL: ${{ inputs.llm-url }}
        LLM_MODEL: ${{ inputs.llm-model }}
      run: |
        node "$RUNNER_TEMP/wherefix/program/dist/cli.js" action --repo "$CHECKOUT" --top "$TOP" \
          --min-confidence "$MIN_CONFIDENCE" --author "$AUTHOR" ${ISSUE:+--issue "$ISSUE"} \
          ${LLM:+--llm "$LLM"} ${LLM_URL:+--llm-url "$LLM_URL"} ${LLM_MODEL:+--llm-model "$LLM_MODEL"}

    - name: Save the index
      if: steps.source.outputs.saves == 'true' && steps.index.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/wherefix/index
        key: ${{ steps.index.outputs.cache-primary-key }}
