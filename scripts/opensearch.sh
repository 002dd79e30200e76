#!/usr/bin/env bash
# Runs one node of a search server on loopback, for tests and measurements. Linux only.
#
#   scripts/opensearch.sh start FOLDER [PORT]   prints the address once the server answers; FOLDER keeps its data
#   scripts/opensearch.sh stop FOLDER
#   scripts/opensearch.sh install FOLDER        only downloads it, which nodes that start together must not all do
#
# The node is alone and asks for no login, unless the files in FOLDER/settings say otherwise. They replace those of the
# server's own config folder, and the caller then waits for the cluster to form.
#
# SEARCH_DISTRIBUTION is one of:
#   opensearch            from conda-forge, the default
#   opensearch-security   OpenSearch 2's smallest build with the security plugin, from Maven Central; needs Java 11 to 21
#   elasticsearch         Elasticsearch's smallest build, from Maven Central
# OPENSEARCH_PREFIX is where the program is installed (750 MB). OPENSEARCH_JAVA_OPTS sets the heap.
set -euo pipefail

version=3.5.0
secured_version=2.19.4
elasticsearch_version=8.19.4
prefix=${OPENSEARCH_PREFIX:-${TMPDIR:-/tmp}/wherefix-opensearch-$version}
distribution=${SEARCH_DISTRIBUTION:-opensearch}
action=${1:-}
folder=$(realpath --canonicalize-missing "${2:?Usage: $0 install|start|stop FOLDER [PORT]}")
port=${3:-19200}

fail() {
  echo "$1" >&2
  exit 1
}

case $distribution in
opensearch) program=opensearch home=$prefix/libexec/opensearch alone=() ;;
opensearch-security) program=opensearch home=$prefix-security-$secured_version alone=(-Eplugins.security.disabled=true) ;;
elasticsearch) program=elasticsearch home=$prefix-elasticsearch-$elasticsearch_version alone=(-Expack.security.enabled=false) ;;
*) fail "SEARCH_DISTRIBUTION must be opensearch, opensearch-security or elasticsearch." ;;
esac

# Its Java runs Elasticsearch too.
install_from_conda() {
  local installer
  installer=$(command -v micromamba || command -v conda) || fail "Installing OpenSearch needs micromamba or conda."
  "$installer" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "opensearch=$version" >&2
  # The package lacks this folder, and the server does not start without it.
  mkdir -p "$prefix/libexec/opensearch/plugins"
}

unpack() {
  mvn --quiet --batch-mode dependency:copy -Dartifact="$1:zip" -DoutputDirectory="$2" >&2
  unzip -q "$2"/*.zip -d "$2"
  rm "$2"/*.zip
}

install_from_maven() {
  local scratch
  scratch=$(mktemp -d "$home.XXXXXX")
  if [[ $distribution == elasticsearch ]]; then
    unpack "org.elasticsearch.distribution.integ-test-zip:elasticsearch:$elasticsearch_version" "$scratch"
  else
    unpack "org.opensearch.distribution.integ-test-zip:opensearch:$secured_version" "$scratch"
    local root=$scratch/opensearch-$secured_version
    unpack "org.opensearch.plugin:opensearch-security:$secured_version.0" "$root/plugins/opensearch-security"
    mv "$root/plugins/opensearch-security/config" "$root/config/opensearch-security"
  fi
  chmod -R a+rX "$scratch"
  mv "$scratch/$program"-* "$home"
  rmdir "$scratch"
}

install() {
  [[ -d $prefix/libexec/opensearch/plugins ]] || install_from_conda
  [[ -d $home ]] || install_from_maven
}

# The number in an old file may be another program's by now.
is_running() { [[ -f $folder/pid ]] && grep -qsF -- "-Epath.data=$folder/data" "/proc/$(<"$folder/pid")/cmdline"; }

launch() {
  install
  mkdir -p "$folder"/{config,data,logs}
  cp -r "$home/config/." "$folder/config"
  sed -i '/logs\//d; /HeapDump/d; /gc\.log/d' "$folder/config/jvm.options"
  local settings=(-Enetwork.host=127.0.0.1 -Ehttp.port="$port" -Epath.data="$folder/data" -Epath.logs="$folder/logs"
    -Ecluster.routing.allocation.disk.threshold_enabled=false)
  if [[ -d $folder/settings ]]; then
    cp -r "$folder/settings/." "$folder/config"
  else
    settings+=(-Ediscovery.type=single-node -Etransport.port=0 "${alone[@]}")
  fi
  : >"$folder/output"
  local user=()
  # Neither server runs as root.
  if ((EUID == 0)); then
    chown -R 65534 "$folder"
    user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
  fi
  local java=$prefix/lib/jvm
  # OpenSearch 2 needs a security manager, which that Java no longer has.
  if [[ $distribution == opensearch-security ]]; then java=${JAVA_HOME:-$(realpath "$(command -v java)" | sed 's|/bin/java$||')}; fi
  local options=${OPENSEARCH_JAVA_OPTS:--Xms512m -Xmx512m -XX:TieredStopAtLevel=1}
  OPENSEARCH_JAVA_HOME=$java OPENSEARCH_PATH_CONF=$folder/config OPENSEARCH_JAVA_OPTS=$options \
    ES_JAVA_HOME=$java ES_PATH_CONF=$folder/config ES_JAVA_OPTS=$options \
    "${user[@]}" setsid "$home/bin/$program" "${settings[@]}" </dev/null &>"$folder/output" &
  local server=$!
  echo "$server" >"$folder/pid"
  until grep -Eq 'Node *\] \[.*\] started' "$folder/output"; do
    if ! kill -0 "$server" 2>/dev/null || ((SECONDS > 600)); then
      stop
      fail "The server did not start: $(tail -n 20 "$folder/output")"
    fi
    sleep 0.5
  done
}

start() {
  is_running || launch
  if [[ -d $folder/settings ]]; then return; fi
  curl --silent --show-error --fail --noproxy '*' --output /dev/null \
    "http://127.0.0.1:$port/_cluster/health?wait_for_status=yellow&timeout=120s"
  echo "http://127.0.0.1:$port"
}

# Elasticsearch's launcher has the server as its child, so the signal goes to the whole group.
stop() {
  if is_running; then kill -- "-$(<"$folder/pid")"; fi
  while is_running; do sleep 0.2; done
  rm -f "$folder/pid"
}

case $action in
install | start | stop) "$action" ;;
*) fail "Usage: $0 install|start|stop FOLDER [PORT]" ;;
esac
