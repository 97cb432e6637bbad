# tosca_load NAME: takes a value out of the environment that operations inherit.
tosca_load() {
  eval "tosca_text=\${$1-}; unset $1; $1=\$tosca_text"
}
