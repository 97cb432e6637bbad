# Runs the script $0 in this shell, so as to see the variables that it sets. It
# saves them after the script too, which may have a trap of its own.
tosca_shell_outputs='
tosca_save() (
  set +ex
  IFS=" "
  for tosca_name in $TOSCA_OUTPUT_NAMES; do
    case $tosca_name in [0-9]* | *[!A-Za-z0-9_]*) continue ;; esac
    eval "[ -z \"\${$tosca_name+set}\" ] || printf %s \"\$$tosca_name\" >\"\$TOSCA_OUTPUTS/$tosca_name\""
  done
)
trap tosca_save EXIT
. "$0"
tosca_status=$?
tosca_save
exit "$tosca_status"'
