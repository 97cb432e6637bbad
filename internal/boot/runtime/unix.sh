# tosca_unix PATH: removes a script's byte-order mark and carriage returns.
tosca_unix() {
  LC_ALL=C sed "$(printf '1s/^\357\273\277//; s/\r$//')" "$tosca_files/$1" >"$tosca_work/$1"
}
