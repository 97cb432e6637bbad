# tosca_container NAME IMAGE: readies an engine, and removes an earlier container of that name.
tosca_container() {
  tosca_engine=docker tosca_image=$2
  if command -v docker >/dev/null || { ! command -v podman >/dev/null && tosca_need docker docker.io docker; }; then
    docker info >/dev/null 2>&1 || systemctl enable --now docker || service docker start
  else
    tosca_engine=podman
    tosca_need podman podman
    systemctl enable podman-restart || :
    # Podman has no default registry.
    case $2 in
      */*) case ${2%%/*} in *[.:]* | localhost) ;; *) tosca_image=docker.io/$2 ;; esac ;;
      *) tosca_image=docker.io/library/$2 ;;
    esac
  fi >&2
  "$tosca_engine" rm -f "$1" >/dev/null 2>&1 || :
}
