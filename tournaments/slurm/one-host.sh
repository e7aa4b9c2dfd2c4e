#!/usr/bin/env bash
# Tries submit.sh on a throw-away Slurm cluster of this one host, and checks that the merged shards
# give the result of a plain run. The cluster has a network namespace of its own, with nothing but
# loopback, and uses no system configuration. On Debian, as root:
#
#   apt-get install --no-install-recommends slurmctld slurmd slurm-client munge iproute2
#   MERELS=target/release/merels tournaments/slurm/one-host.sh [FILE.toml [SHARDS]]
#
# The match must be limited by nodes or depth, or two runs would play different games.
set -euo pipefail

if [[ $EUID -ne 0 ]]; then
    echo "$0: run this as root" >&2
    exit 1
fi
if [[ ${1:-} != --in-namespace ]]; then
    exec unshare --net --uts "$0" --in-namespace "$@"
fi

here=$(dirname "$0")
file=${2:-$here/../smoke.toml} shards=${3:-3}
state=$(mktemp -d)
export SLURM_CONF=$state/slurm.conf
daemons=()

clean_up() {
    local status=$?
    if [[ $status -ne 0 ]]; then
        tail -n 20 "$state"/*.log "$state"/merged/shards/*.log >&2 || true
    fi
    if [[ ${#daemons[@]} -gt 0 ]]; then
        timeout 10 scancel --name=merels-match || true
        kill "${daemons[@]}" || true
        wait
    fi
    rm -rf "$state"
}
trap clean_up EXIT

start() {
    "$@" >"$state/$1.log" 2>&1 &
    daemons+=($!)
}

await() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        if ((SECONDS > deadline)); then
            echo "$0: gave up waiting for: $*" >&2
            exit 1
        fi
        sleep 0.5
    done
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

hostname localhost
ip link set lo up
# The resolver gives Slurm no IPv4 address on a host that has only 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

cat >"$SLURM_CONF" <<CONF
ClusterName=merels
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=localhost Default=YES
CONF

chmod 711 "$state"
mungekey --keyfile="$state/munge.key"
start munged --foreground --key-file="$state/munge.key" --socket="$state/munge.socket" \
    --pid-file="$state/munged.pid" --seed-file="$state/munged.seed"
await test -S "$state/munge.socket"
start slurmctld -D
start slurmd -D
await node_is_idle

job=$("$here/submit.sh" "$file" "$state/merged" "$shards")
squeue --array
while [[ -n $(squeue --noheader --jobs="$job") ]]; do sleep 1; done
cat "$state/merged/shards/merge.log"

"${MERELS:-merels}" match "$file" --out "$state/plain" >/dev/null
cmp "$state/merged/result.json" "$state/plain/result.json"
echo "$shards shards on $(slurmd --version) gave the result of one run."
