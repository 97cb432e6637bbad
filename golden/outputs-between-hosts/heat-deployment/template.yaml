# Written by tosca-translate. Change the source, not this file.
heat_template_version: "2018-08-31"
description: A value that one server computes goes to another and into an output, which takes Heat's agents.
parameters:
  authority__flavor:
    type: string
    description: The flavor of authority. Any size will do.
    constraints:
      - custom_constraint: nova.flavor
  authority__image:
    type: string
    description: The image of authority. Needs debian 12.0 (linux). It must have Heat's agents, with the script hook.
    constraints:
      - custom_constraint: glance.image
  client__flavor:
    type: string
    description: The flavor of client. Any size will do.
    constraints:
      - custom_constraint: nova.flavor
  client__image:
    type: string
    description: The image of client. Needs debian 12.0 (linux). It must have Heat's agents, with the script hook.
    constraints:
      - custom_constraint: glance.image
  external_network:
    type: string
    description: The cloud's external network, for routers and public addresses.
    constraints:
      - custom_constraint: neutron.network
resources:
  authority:
    type: OS::Nova::Server
    depends_on: [stack__subnet__router_interface]
    properties:
      flavor: {get_param: authority__flavor}
      image: {get_param: authority__image}
      networks:
        - port: {get_resource: authority__port}
      user_data_format: SOFTWARE_CONFIG
  authority__port:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: stack__network}
      fixed_ips:
        - subnet: {get_resource: stack__subnet}
      security_groups:
        - {get_resource: authority__firewall}
  authority__firewall:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - remote_ip_prefix: 10.254.0.0/20
  client:
    type: OS::Nova::Server
    depends_on: [stack__subnet__router_interface]
    properties:
      flavor: {get_param: client__flavor}
      image: {get_param: client__image}
      networks:
        - port: {get_resource: client__port}
      user_data_format: SOFTWARE_CONFIG
  client__port:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: stack__network}
      fixed_ips:
        - subnet: {get_resource: stack__subnet}
      security_groups:
        - {get_resource: client__firewall}
  client__firewall:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - remote_ip_prefix: 10.254.0.0/20
  stack__network:
    type: OS::Neutron::Net
  stack__subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: stack__network}
      cidr: 10.254.0.0/20
  stack__router:
    type: OS::Neutron::Router
    properties:
      external_gateway_info:
        network: {get_param: external_network}
  stack__subnet__router_interface:
    type: OS::Neutron::RouterInterface
    properties:
      router: {get_resource: stack__router}
      subnet: {get_resource: stack__subnet}
  issuer__step__create__config:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      outputs:
        - name: SERIAL
      config: |
        #!/bin/sh
        # Runs one step. Made by tosca-translate.
        set -eu
        export HOME="${HOME:-/root}"
        tosca_root=${TOSCA_ROOT:-}
        tosca_state=$tosca_root/var/lib/tosca
        tosca_work=$tosca_state/work
        tosca_step=preparation

        tosca_say() { printf 'tosca: %s\n' "$*" >&2; }
        tosca_fail() { tosca_say "$@"; exit 1; }
        tosca_begin() { tosca_step=$1; tosca_say "$1"; }
        tosca_end() { [ "$1" = 0 ] || tosca_say "$tosca_step failed with status $1"; }
        trap 'tosca_end $?' EXIT

        # tosca_collect FOLDER NAME...: has the next operation leave those outputs there.
        tosca_collect() {
          export TOSCA_OUTPUTS="$tosca_state/outputs/$1"
          shift
          export TOSCA_OUTPUT_NAMES="$*"
          rm -rf "$TOSCA_OUTPUTS"
          (umask 077 && mkdir -p "$TOSCA_OUTPUTS")
        }
        # tosca_output VARIABLE FOLDER/NAME: reads an output.
        tosca_output() {
          tosca_text=.
          if [ -f "$tosca_state/outputs/$2" ]; then
            tosca_text=$(cat "$tosca_state/outputs/$2" && echo .)
          else
            tosca_say "$tosca_step did not set its output ${2#*/}, which stays empty"
          fi
          eval "$1=\${tosca_text%.}"
        }

        # tosca_put PATH: saves standard input as one of the files.
        tosca_put() {
          mkdir -p "$(dirname "$tosca_files/$1")"
          cat >"$tosca_files/$1"
        }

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

        # Operations run in a copy of the files, which they may change.
        tosca_stage() {
          mkdir -p "$tosca_work"
          cp -RLf "$tosca_files/." "$tosca_work"
          chmod -R u+rwx "$tosca_work"
          cd "$tosca_work"
        }

        tosca_files=$tosca_state/files
        rm -rf "$tosca_files"
        printf %s '#!/bin/sh
        export SERIAL=42
        ' | tosca_put issue.sh
        tosca_stage

        tosca_begin issuer:create
        (
          tosca_collect issuer__create SERIAL
          exec /bin/sh -c "$tosca_shell_outputs" ./issue.sh </dev/null
        )
        tosca_output tosca_output_issuer__create__SERIAL issuer__create/SERIAL
        printf %s "${tosca_output_issuer__create__SERIAL}" >"$heat_outputs_path".SERIAL
  issuer__step__create:
    type: OS::Heat::SoftwareDeployment
    properties:
      config: {get_resource: issuer__step__create__config}
      server: {get_resource: authority}
  reader__step__create__config:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      inputs:
        - name: TOSCA_for_reader__create__SERIAL
      config: |
        #!/bin/sh
        # Runs one step. Made by tosca-translate.
        set -eu
        export HOME="${HOME:-/root}"
        tosca_root=${TOSCA_ROOT:-}
        tosca_state=$tosca_root/var/lib/tosca
        tosca_work=$tosca_state/work
        tosca_step=preparation

        tosca_say() { printf 'tosca: %s\n' "$*" >&2; }
        tosca_fail() { tosca_say "$@"; exit 1; }
        tosca_begin() { tosca_step=$1; tosca_say "$1"; }
        tosca_end() { [ "$1" = 0 ] || tosca_say "$tosca_step failed with status $1"; }
        trap 'tosca_end $?' EXIT

        # tosca_load NAME: takes a value out of the environment that operations inherit.
        tosca_load() {
          eval "tosca_text=\${$1-}; unset $1; $1=\$tosca_text"
        }

        # tosca_put PATH: saves standard input as one of the files.
        tosca_put() {
          mkdir -p "$(dirname "$tosca_files/$1")"
          cat >"$tosca_files/$1"
        }

        # Operations run in a copy of the files, which they may change.
        tosca_stage() {
          mkdir -p "$tosca_work"
          cp -RLf "$tosca_files/." "$tosca_work"
          chmod -R u+rwx "$tosca_work"
          cd "$tosca_work"
        }

        tosca_load TOSCA_for_reader__create__SERIAL
        tosca_files=$tosca_state/files
        rm -rf "$tosca_files"
        printf %s '#!/bin/sh
        echo "serial ${SERIAL}"
        ' | tosca_put read.sh
        tosca_stage

        tosca_begin reader:create
        (
          export SERIAL="${TOSCA_for_reader__create__SERIAL}"
          exec /bin/sh ./read.sh </dev/null
        )
  reader__step__create:
    type: OS::Heat::SoftwareDeployment
    depends_on: [issuer__step__create]
    properties:
      config: {get_resource: reader__step__create__config}
      server: {get_resource: client}
      input_values:
        TOSCA_for_reader__create__SERIAL: {get_attr: [issuer__step__create, SERIAL]}
  reader__step__stop__config:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      config: |
        #!/bin/sh
        # Runs one step. Made by tosca-translate.
        set -eu
        export HOME="${HOME:-/root}"
        tosca_root=${TOSCA_ROOT:-}
        tosca_state=$tosca_root/var/lib/tosca
        tosca_work=$tosca_state/work
        tosca_step=preparation

        tosca_say() { printf 'tosca: %s\n' "$*" >&2; }
        tosca_fail() { tosca_say "$@"; exit 1; }
        tosca_begin() { tosca_step=$1; tosca_say "$1"; }
        tosca_end() { [ "$1" = 0 ] || tosca_say "$tosca_step failed with status $1"; }
        trap 'tosca_end $?' EXIT

        # tosca_put PATH: saves standard input as one of the files.
        tosca_put() {
          mkdir -p "$(dirname "$tosca_files/$1")"
          cat >"$tosca_files/$1"
        }

        # Operations run in a copy of the files, which they may change.
        tosca_stage() {
          mkdir -p "$tosca_work"
          cp -RLf "$tosca_files/." "$tosca_work"
          chmod -R u+rwx "$tosca_work"
          cd "$tosca_work"
        }

        tosca_files=$tosca_state/files
        rm -rf "$tosca_files"
        printf %s '#!/bin/sh
        echo stopped
        ' | tosca_put stop.sh
        tosca_stage

        tosca_begin reader:stop
        (
          exec /bin/sh ./stop.sh </dev/null
        )
  reader__step__stop:
    type: OS::Heat::SoftwareDeployment
    depends_on: [issuer__step__stop]
    properties:
      config: {get_resource: reader__step__stop__config}
      server: {get_resource: client}
      actions: [DELETE]
  issuer__step__stop__config:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      config: |
        #!/bin/sh
        # Runs one step. Made by tosca-translate.
        set -eu
        export HOME="${HOME:-/root}"
        tosca_root=${TOSCA_ROOT:-}
        tosca_state=$tosca_root/var/lib/tosca
        tosca_work=$tosca_state/work
        tosca_step=preparation

        tosca_say() { printf 'tosca: %s\n' "$*" >&2; }
        tosca_fail() { tosca_say "$@"; exit 1; }
        tosca_begin() { tosca_step=$1; tosca_say "$1"; }
        tosca_end() { [ "$1" = 0 ] || tosca_say "$tosca_step failed with status $1"; }
        trap 'tosca_end $?' EXIT

        # tosca_put PATH: saves standard input as one of the files.
        tosca_put() {
          mkdir -p "$(dirname "$tosca_files/$1")"
          cat >"$tosca_files/$1"
        }

        # Operations run in a copy of the files, which they may change.
        tosca_stage() {
          mkdir -p "$tosca_work"
          cp -RLf "$tosca_files/." "$tosca_work"
          chmod -R u+rwx "$tosca_work"
          cd "$tosca_work"
        }

        tosca_files=$tosca_state/files
        rm -rf "$tosca_files"
        printf %s '#!/bin/sh
        echo stopped
        ' | tosca_put stop.sh
        tosca_stage

        tosca_begin issuer:stop
        (
          exec /bin/sh ./stop.sh </dev/null
        )
  issuer__step__stop:
    type: OS::Heat::SoftwareDeployment
    properties:
      config: {get_resource: issuer__step__stop__config}
      server: {get_resource: authority}
      actions: [DELETE]
outputs:
  serial:
    value: {get_attr: [issuer__step__create, SERIAL]}
