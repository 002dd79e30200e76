#!/usr/bin/env bash
# Runs these tests inside the real Claude Code, Codex and Gemini CLI (800 MB from npm), on Linux. They get a scratch
# home, a dummy key and a network with nothing but loopback. WHEREFIX_CLIENTS names a folder to keep them in.
set -euo pipefail

if [ -z "${WHEREFIX_CLIENTS:-}" ]; then
  WHEREFIX_CLIENTS=$(mktemp -d)
  trap 'rm -rf "$WHEREFIX_CLIENTS"' EXIT
fi
export WHEREFIX_CLIENTS
[ -d "$WHEREFIX_CLIENTS/node_modules" ] || npm install --prefix "$WHEREFIX_CLIENTS" --ignore-scripts --no-audit --no-fund \
  @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 @google/gemini-cli@0.72.0

unshare --map-root-user --net bash -c \
  'ip link set lo up && exec npx vitest run --config test/clients/vitest.config.ts "$@"' bash "$@"
