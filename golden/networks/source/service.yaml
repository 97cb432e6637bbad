tosca_definitions_version: tosca_simple_yaml_1_3

description: A public gateway on an existing and a new network, and a database that only the gateway reaches.

node_types:
  example.Gateway:
    derived_from: tosca.nodes.SoftwareComponent
    capabilities:
      https: tosca.capabilities.Endpoint.Public
    requirements:
      - store:
          capability: tosca.capabilities.Endpoint.Database
          relationship: tosca.relationships.ConnectsTo

topology_template:
  inputs:
    office_network:
      type: string
      description: The name of a network that exists.
      default: office

  node_templates:
    office:
      type: tosca.nodes.network.Network
      properties:
        network_name: {get_input: office_network}

    inside:
      type: tosca.nodes.network.Network
      properties:
        network_name: inside
        cidr: 10.30.0.0/24
        gateway_ip: 10.30.0.1
        start_ip: 10.30.0.100
        end_ip: 10.30.0.200

    edge:
      type: tosca.nodes.Compute
      capabilities:
        os: &debian
          properties: {type: linux, distribution: debian, version: "12.0"}

    edge_inside:
      type: tosca.nodes.network.Port
      properties: {order: 0, is_default: true, ip_address: 10.30.0.10}
      requirements:
        - binding: edge
        - link: inside

    edge_office:
      type: tosca.nodes.network.Port
      properties: {order: 1}
      requirements:
        - binding: edge
        - link: office

    gateway:
      type: example.Gateway
      capabilities:
        https:
          properties: {protocol: https, port: 443}
      requirements:
        - host: edge
        - store: records

    vault:
      type: tosca.nodes.Compute
      capabilities:
        os: *debian

    vault_inside:
      type: tosca.nodes.network.Port
      requirements:
        - binding: vault
        - link: inside

    dbms:
      type: tosca.nodes.DBMS
      requirements:
        - host: vault

    records:
      type: tosca.nodes.Database
      properties: {name: records}
      capabilities:
        database_endpoint:
          properties: {port: 5432}
      requirements:
        - host: dbms

  outputs:
    public_address:
      value: {get_attribute: [edge, public_address]}
    database_address:
      value: {get_attribute: [vault, private_address]}
