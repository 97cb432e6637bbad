# tosca_retry WHAT COMMAND...: repeats a command until it succeeds or time is up.
tosca_retry() {
  tosca_what=$1 tosca_seconds=${TOSCA_WAIT_SECONDS:-1800}
  tosca_deadline=$(($(date +%s) + tosca_seconds))
  shift
  "$@" || {
    tosca_say "waiting for $tosca_what"
    until sleep 1 && "$@"; do
      [ "$(date +%s)" -lt "$tosca_deadline" ] || tosca_fail "gave up on $tosca_what after $tosca_seconds seconds"
    done
  }
}
