# tosca_put PATH: saves standard input as one of the files.
tosca_put() {
  mkdir -p "$(dirname "$tosca_files/$1")"
  cat >"$tosca_files/$1"
}
