# tosca_load NAME: reads a value. The dot keeps trailing newlines.
tosca_load() {
  tosca_text=$(cat "$tosca_root/opt/tosca/values/$1" && echo .)
  eval "$1=\${tosca_text%.}"
}
