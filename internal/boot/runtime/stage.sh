# Operations run in a copy of the files, which they may change.
tosca_stage() {
  mkdir -p "$tosca_work"
  cp -RLf "$tosca_files/." "$tosca_work"
  chmod -R u+rwx "$tosca_work"
  cd "$tosca_work"
}
