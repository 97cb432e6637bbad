set -eu
export HOME="${HOME:-/root}"
tosca_root=${TOSCA_ROOT:-}
tosca_state=$tosca_root/var/lib/tosca
tosca_work=$tosca_state/work
tosca_step=preparation

tosca_say() { printf 'tosca: %s\n' "$*" >&2; }
tosca_fail() { tosca_say "$@"; exit 1; }
tosca_begin() { tosca_step=$1; tosca_say "$1"; }
tosca_end() { [ "$1" = 0 ] || tosca_say "$tosca_step failed with status $1"; }
trap 'tosca_end $?' EXIT
