# tosca_token VARIABLE TEXT SEPARATORS INDEX
tosca_token() {
  tosca_text=$2 tosca_count=0
  until [ "$tosca_count" -eq "$4" ]; do
    case $tosca_text in
      *["$3"]*) tosca_text=${tosca_text#*["$3"]} tosca_count=$((tosca_count + 1)) ;;
      *) tosca_fail "a value has no token $4" ;;
    esac
  done
  tosca_text=${tosca_text%%["$3"]*}
  eval "$1=\$tosca_text"
}
