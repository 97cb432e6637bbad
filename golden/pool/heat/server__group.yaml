# Written by tosca-translate. Change the source, not this file.
heat_template_version: "2018-08-31"
description: One instance of server.
parameters:
  server__flavor:
    type: string
  server__image:
    type: string
  net__subnet__id:
    type: string
  ip_pool:
    type: json
  server__group__index:
    type: number
  net__id:
    type: string
  server__firewall__id:
    type: string
resources:
  server:
    type: OS::Nova::Server
    properties:
      flavor: {get_param: server__flavor}
      image: {get_param: server__image}
      networks:
        - port: {get_resource: port}
      user_data_format: RAW
  port:
    type: OS::Neutron::Port
    properties:
      network: {get_param: net__id}
      fixed_ips:
        - subnet: {get_param: net__subnet__id}
          ip_address: {get_param: [ip_pool, {get_param: server__group__index}]}
      security_groups:
        - {get_param: server__firewall__id}
