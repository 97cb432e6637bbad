# tosca_boolean NAME: spells a value as true or false.
tosca_boolean() {
  eval "tosca_text=\$$1"
  case $tosca_text in
    True | TRUE) eval "$1=true" ;;
    False | FALSE) eval "$1=false" ;;
  esac
}
