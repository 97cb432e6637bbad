# tosca_boolean NAME: spells a value that was just loaded as true or false.
tosca_boolean() {
  case $tosca_text in
    [Tt]rue | TRUE) eval "$1=true" ;;
    [Ff]alse | FALSE) eval "$1=false" ;;
  esac
}
