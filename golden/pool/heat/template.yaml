# Written by tosca-translate. Change the source, not this file.
heat_template_version: "2018-08-31"
description: Three servers, each with its own port, and each port with its own address from a fixed pool.
parameters:
  size:
    type: number
    default: 3
    constraints:
      - modulo: {step: 1, offset: 0}
        description: The value must be a whole number.
  ip_pool:
    type: json
    default: ["10.0.0.20", "10.0.0.21", "10.0.0.22", "10.0.0.23"]
  server__flavor:
    type: string
    description: The flavor of server. Any size will do.
    constraints:
      - custom_constraint: nova.flavor
  server__image:
    type: string
    description: The image of server. Needs ubuntu 24.04 (linux).
    constraints:
      - custom_constraint: glance.image
resources:
  net:
    type: OS::Neutron::Net
  net__subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: net}
      cidr: 10.0.0.0/24
  server__firewall:
    type: OS::Neutron::SecurityGroup
  server__group__pool_1:
    type: OS::Heat::Value
    properties:
      value:
        yaql:
          expression: (len($.data.x1) >= $.data.x2).assert($, $.data.message)
          data:
            x1: {get_param: ip_pool}
            x2: {get_param: size}
            message: the pool input(ip_pool) of server must have a length of at least input(size)
  server__group:
    type: OS::Heat::ResourceGroup
    properties:
      count: {get_param: size}
      index_var: "%index of server__group%"
      resource_def:
        type: server__group.yaml
        properties:
          server__flavor: {get_param: server__flavor}
          server__image: {get_param: server__image}
          net__subnet__id: {get_resource: net__subnet}
          ip_pool: {get_param: ip_pool}
          server__group__index: "%index of server__group%"
          net__id: {get_resource: net}
          server__firewall__id: {get_resource: server__firewall}
