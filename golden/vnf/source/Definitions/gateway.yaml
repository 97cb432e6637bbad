tosca_definitions_version: tosca_simple_yaml_1_3
description: A packet gateway in two deployment flavours.
imports: [types.yaml, single.yaml, cluster.yaml]

topology_template:
  inputs:
    selected_flavour: {type: string}
  node_templates:
    VNF:
      type: example.Gateway
      properties:
        flavour_id: {get_input: selected_flavour}
        provider: Example
