# tosca_need COMMAND PACKAGE...: installs the first package that gives a missing command.
tosca_need() {
  tosca_command=$1
  shift
  for tosca_package; do
    command -v "$tosca_command" >/dev/null || tosca_install "$tosca_package" >&2 || :
  done
  command -v "$tosca_command" >/dev/null || { tosca_say "could not install $tosca_command"; return 1; }
}
tosca_install() {
  if command -v apt-get >/dev/null; then
    apt-get -q update
    DEBIAN_FRONTEND=noninteractive apt-get -qy -o DPkg::Lock::Timeout=600 install "$1"
  elif command -v dnf >/dev/null; then dnf -y install "$1"
  elif command -v yum >/dev/null; then yum -y install "$1"
  elif command -v zypper >/dev/null; then zypper -n install "$1"
  else apk add "$1"
  fi
}
