# Written by tosca-translate. Change the source, not this file.
heat_template_version: "2018-08-31"
description: Servers whose sizes, images, key and way out come from a site file.
resources:
  small:
    type: OS::Nova::Server
    depends_on: [stack__subnet__router_interface]
    properties:
      flavor: m1.small
      image: bookworm
      key_name: deploy
      networks:
        - port: {get_resource: small__port}
      user_data_format: RAW
  small__port:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: stack__network}
      fixed_ips:
        - subnet: {get_resource: stack__subnet}
      security_groups:
        - {get_resource: small__firewall}
  small__public:
    type: OS::Neutron::FloatingIP
    depends_on: [stack__subnet__router_interface]
    properties:
      floating_network: public
      port_id: {get_resource: small__port}
  small__firewall:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - protocol: tcp
          port_range_min: 22
          port_range_max: 22
          remote_ip_prefix: 192.0.2.0/24
  large:
    type: OS::Nova::Server
    depends_on: [stack__subnet__router_interface]
    properties:
      flavor: m1.large
      image: noble
      key_name: deploy
      networks:
        - port: {get_resource: large__port}
      user_data_format: RAW
  large__port:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: stack__network}
      fixed_ips:
        - subnet: {get_resource: stack__subnet}
      security_groups:
        - {get_resource: large__firewall}
  large__firewall:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - protocol: tcp
          port_range_min: 22
          port_range_max: 22
          remote_ip_prefix: 192.0.2.0/24
  stack__network:
    type: OS::Neutron::Net
  stack__subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: stack__network}
      cidr: 10.254.0.0/20
      dns_nameservers:
        - "192.0.2.53"
  stack__router:
    type: OS::Neutron::Router
    properties:
      external_gateway_info:
        network: public
  stack__subnet__router_interface:
    type: OS::Neutron::RouterInterface
    properties:
      router: {get_resource: stack__router}
      subnet: {get_resource: stack__subnet}
outputs:
  address:
    value: {get_attr: [small__public, floating_ip_address]}
