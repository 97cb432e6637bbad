# Written by tosca-translate. Change the source, not this file.
heat_template_version: "2018-08-31"
description: One instance of unit.
parameters:
  subnet__id:
    type: string
  addresses:
    type: json
  unit__group__members__index:
    type: number
  net__id:
    type: string
  server__firewall__id:
    type: string
  flavor:
    type: string
  image:
    type: string
resources:
  port:
    type: OS::Neutron::Port
    properties:
      network: {get_param: net__id}
      fixed_ips:
        - subnet: {get_param: subnet__id}
          ip_address:
            str_replace:
              template: <value>
              params:
                <value>: {get_param: [addresses, {get_param: unit__group__members__index}]}
      security_groups:
        - {get_param: server__firewall__id}
  server:
    type: OS::Nova::Server
    properties:
      flavor: {get_param: flavor}
      image: {get_param: image}
      networks:
        - port: {get_resource: port}
      user_data_format: RAW
