#!/usr/bin/env bash
# Runs one OpenSearch node from conda-forge on loopback, without logins, for tests and measurements. Linux only.
#
#   scripts/opensearch.sh start FOLDER [PORT]   prints the address once the server answers; FOLDER keeps its data
#   scripts/opensearch.sh stop FOLDER
#
# OPENSEARCH_PREFIX is where the program is installed (750 MB). OPENSEARCH_JAVA_OPTS sets the heap.
set -euo pipefail

version=3.5.0
prefix=${OPENSEARCH_PREFIX:-${TMPDIR:-/tmp}/wherefix-opensearch-$version}
home=$prefix/libexec/opensearch
action=${1:-}
folder=$(realpath --canonicalize-missing "${2:?Usage: $0 start|stop FOLDER [PORT]}")
port=${3:-19200}

fail() {
  echo "$1" >&2
  exit 1
}

install() {
  local installer
  installer=$(command -v micromamba || command -v conda) || fail "Installing OpenSearch needs micromamba or conda."
  "$installer" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "opensearch=$version" >&2
  # The package lacks this folder, and the server does not start without it.
  mkdir -p "$home/plugins"
}

# The number in an old file may be another program's by now.
is_running() { [[ -f $folder/pid ]] && grep -qsF -- "-Epath.data=$folder/data" "/proc/$(<"$folder/pid")/cmdline"; }

launch() {
  [[ -d $home/plugins ]] || install
  mkdir -p "$folder"/{config,data,logs}
  cp -r "$home/config/." "$folder/config"
  sed -i '/logs\//d; /HeapDump/d' "$folder/config/jvm.options"
  : >"$folder/output"
  local user=()
  # OpenSearch refuses to run as root.
  if ((EUID == 0)); then
    chown -R 65534 "$folder"
    user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
  fi
  OPENSEARCH_JAVA_HOME=$prefix/lib/jvm OPENSEARCH_PATH_CONF=$folder/config \
    OPENSEARCH_JAVA_OPTS=${OPENSEARCH_JAVA_OPTS:--Xms512m -Xmx512m -XX:TieredStopAtLevel=1} \
    "${user[@]}" setsid "$home/bin/opensearch" -Ediscovery.type=single-node -Enetwork.host=127.0.0.1 \
    -Ehttp.port="$port" -Etransport.port=0 -Epath.data="$folder/data" -Epath.logs="$folder/logs" \
    -Ecluster.routing.allocation.disk.threshold_enabled=false </dev/null &>"$folder/output" &
  local server=$!
  echo "$server" >"$folder/pid"
  until grep -q '\] started$' "$folder/output"; do
    if ! kill -0 "$server" 2>/dev/null || ((SECONDS > 600)); then
      stop
      fail "OpenSearch did not start: $(tail -n 20 "$folder/output")"
    fi
    sleep 0.5
  done
}

start() {
  is_running || launch
  curl --silent --show-error --fail --noproxy '*' --output /dev/null \
    "http://127.0.0.1:$port/_cluster/health?wait_for_status=yellow&timeout=120s"
  echo "http://127.0.0.1:$port"
}

stop() {
  if is_running; then kill "$(<"$folder/pid")"; fi
  while is_running; do sleep 0.2; done
  rm -f "$folder/pid"
}

case $action in
start | stop) "$action" ;;
*) fail "Usage: $0 start|stop FOLDER [PORT]" ;;
esac
