# Written by tosca-translate. Change the source, not this file.
heat_template_version: "2018-08-31"
description: Two replicas that must not share a machine, and a worker that must share one with its cache.
parameters:
  primary__flavor:
    type: string
    description: The flavor of primary. Any size will do.
    constraints:
      - custom_constraint: nova.flavor
  primary__image:
    type: string
    description: The image of primary. Needs debian 12.0 (linux).
    constraints:
      - custom_constraint: glance.image
  standby__flavor:
    type: string
    description: The flavor of standby. Any size will do.
    constraints:
      - custom_constraint: nova.flavor
  standby__image:
    type: string
    description: The image of standby. Needs debian 12.0 (linux).
    constraints:
      - custom_constraint: glance.image
  worker__flavor:
    type: string
    description: The flavor of worker. Any size will do.
    constraints:
      - custom_constraint: nova.flavor
  worker__image:
    type: string
    description: The image of worker. Needs debian 12.0 (linux).
    constraints:
      - custom_constraint: glance.image
  cache__flavor:
    type: string
    description: The flavor of cache. Any size will do.
    constraints:
      - custom_constraint: nova.flavor
  cache__image:
    type: string
    description: The image of cache. Needs debian 12.0 (linux).
    constraints:
      - custom_constraint: glance.image
resources:
  primary:
    type: OS::Nova::Server
    properties:
      flavor: {get_param: primary__flavor}
      image: {get_param: primary__image}
      networks:
        - port: {get_resource: primary__port}
      scheduler_hints:
        group: {get_resource: apart__placement}
      user_data_format: RAW
  primary__port:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: stack__network}
      fixed_ips:
        - subnet: {get_resource: stack__subnet}
      security_groups:
        - {get_resource: primary__firewall}
  primary__firewall:
    type: OS::Neutron::SecurityGroup
  standby:
    type: OS::Nova::Server
    properties:
      flavor: {get_param: standby__flavor}
      image: {get_param: standby__image}
      networks:
        - port: {get_resource: standby__port}
      scheduler_hints:
        group: {get_resource: apart__placement}
      user_data_format: RAW
  standby__port:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: stack__network}
      fixed_ips:
        - subnet: {get_resource: stack__subnet}
      security_groups:
        - {get_resource: standby__firewall}
  standby__firewall:
    type: OS::Neutron::SecurityGroup
  worker:
    type: OS::Nova::Server
    properties:
      flavor: {get_param: worker__flavor}
      image: {get_param: worker__image}
      networks:
        - port: {get_resource: worker__port}
      scheduler_hints:
        group: {get_resource: together__placement}
      user_data_format: RAW
  worker__port:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: stack__network}
      fixed_ips:
        - subnet: {get_resource: stack__subnet}
      security_groups:
        - {get_resource: worker__firewall}
  worker__firewall:
    type: OS::Neutron::SecurityGroup
  cache:
    type: OS::Nova::Server
    properties:
      flavor: {get_param: cache__flavor}
      image: {get_param: cache__image}
      networks:
        - port: {get_resource: cache__port}
      scheduler_hints:
        group: {get_resource: together__placement}
      user_data_format: RAW
  cache__port:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: stack__network}
      fixed_ips:
        - subnet: {get_resource: stack__subnet}
      security_groups:
        - {get_resource: cache__firewall}
  cache__firewall:
    type: OS::Neutron::SecurityGroup
  stack__network:
    type: OS::Neutron::Net
  stack__subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: stack__network}
      cidr: 10.254.0.0/20
  apart__placement:
    type: OS::Nova::ServerGroup
    properties:
      policies: [anti-affinity]
  together__placement:
    type: OS::Nova::ServerGroup
    properties:
      policies: [affinity]
