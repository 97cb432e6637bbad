# tosca_mount VOLUME_ID DEVICE FOLDER: formats the volume if it is blank, and mounts it for good.
tosca_mount() {
  tosca_retry "volume $1" tosca_find_disk "$1" "$2"
  tosca_probed=0
  blkid -p "$tosca_disk" >/dev/null || tosca_probed=$?
  case $tosca_probed in
    0) ;;
    2) mkfs.ext4 -q "$tosca_disk" ;;
    *) tosca_fail "cannot tell whether volume $1 is blank" ;;
  esac
  mkdir -p "$tosca_root$3"
  mountpoint -q "$tosca_root$3" || mount "$tosca_disk" "$tosca_root$3"
  # Databases refuse a new folder that is not empty.
  [ "$tosca_probed" = 0 ] || rmdir "$tosca_root$3/lost+found" 2>/dev/null || :
  tosca_text="${tosca_disk#"$tosca_root"} $(printf %s "$3" | sed 's/\\/\\134/g; s/ /\\040/g') auto defaults,nofail 0 2"
  grep -qxF "$tosca_text" "$tosca_root/etc/fstab" || printf '%s\n' "$tosca_text" >>"$tosca_root/etc/fstab"
}
# A disk's serial number is 20 characters of the volume's id; AWS leaves out the hyphen.
# Clouds may ignore the device that was asked for, so it counts only if it has no serial.
tosca_find_disk() {
  tosca_serial=$(printf %s "$1" | sed 's/^vol-/vol/' | cut -c 1-20)
  for tosca_disk in "$tosca_root"/dev/disk/by-id/*"${tosca_serial:?}"*; do
    case ${tosca_disk##*/} in *-part[0-9]*) ;; *) [ ! -e "$tosca_disk" ] || return 0 ;; esac
  done
  [ -n "$2" ] || return 1
  udevadm settle 2>/dev/null || :
  tosca_disk=$tosca_root$2
  [ -e "$tosca_disk" ] || tosca_disk=$tosca_root/dev/xvd${2#/dev/?d}
  for tosca_link in "$tosca_root"/dev/disk/by-id/*; do
    [ "$(readlink -f "$tosca_link")" != "$(readlink -f "$tosca_disk")" ] || return 1
  done
  [ -e "$tosca_disk" ]
}
