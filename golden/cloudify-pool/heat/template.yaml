# Written by tosca-translate. Change the source, not this file.
heat_template_version: "2018-08-31"
description: A scaling group whose ports take their addresses from a sibling node at run time.
parameters:
  image:
    type: string
    default: ubuntu-24.04
  flavor:
    type: string
    default: m1.small
  addresses:
    type: json
    default: ["10.0.0.20", "10.0.0.21", "10.0.0.22", "10.0.0.23"]
    constraints:
      - length: {min: 3}
resources:
  net:
    type: OS::Neutron::Net
  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: net}
      cidr: 10.0.0.0/24
  server__firewall:
    type: OS::Neutron::SecurityGroup
  unit__group__members:
    type: OS::Heat::ResourceGroup
    properties:
      count: 3
      index_var: "%index of unit__group__members%"
      resource_def:
        type: unit__group__members.yaml
        properties:
          subnet__id: {get_resource: subnet}
          addresses: {get_param: addresses}
          unit__group__members__index: "%index of unit__group__members%"
          net__id: {get_resource: net}
          server__firewall__id: {get_resource: server__firewall}
          flavor: {get_param: flavor}
          image: {get_param: image}
