tosca_definitions_version: tosca_simple_yaml_1_3

description: Types that only the site file knows, as each provider's own resources.

node_types:
  example.Archive:
    derived_from: tosca.nodes.Root
    properties:
      name: {type: string}
    attributes:
      location: {type: string}
  example.Range:
    derived_from: tosca.nodes.Root

topology_template:
  inputs:
    owner:
      type: string
      default: accounts

  node_templates:
    orders:
      type: example.Archive
      properties: {name: orders}

    offices:
      type: example.Range
      requirements:
        - dependency: orders

  outputs:
    orders:
      value: {get_attribute: [orders, location]}
