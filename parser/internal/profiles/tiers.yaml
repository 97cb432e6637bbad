# Tiers, after the early proposal for TOSCA's normative types.
tosca_definitions_version: tosca_simple_yaml_1_3

relationship_types:
  tosca.relationships.Contains:
    derived_from: tosca.relationships.Root
  tosca.relationships.InstalledOn:
    derived_from: tosca.relationships.HostedOn
    valid_target_types: [tosca.capabilities.OperatingSystem]

node_types:
  tosca.nodes.Tier:
    derived_from: tosca.nodes.Root
    description: Nodes that are multiplied together.
    properties:
      min_instances: {type: integer, default: 1, constraints: [{greater_or_equal: 0}]}
      max_instances: {type: integer, required: false, constraints: [{greater_or_equal: 1}]}
      default_instances: {type: integer, required: false, constraints: [{greater_or_equal: 0}]}
    requirements:
      - contains:
          capability: tosca.capabilities.Node
          relationship: tosca.relationships.Contains
          occurrences: [0, UNBOUNDED]

  # The normative software types accept only a Compute node as their host, so this is one.
  tosca.nodes.OperatingSystem:
    derived_from: tosca.nodes.Compute
    description: The system between a server and its software.
    properties:
      type: {type: string, required: false}
      distribution: {type: string, required: false}
      version: {type: version, required: false}
      architecture: {type: string, required: false}
    requirements:
      - host:
          capability: tosca.capabilities.OperatingSystem
          node: tosca.nodes.Compute
          relationship: tosca.relationships.InstalledOn

  tosca.nodes.ApplicationRuntime:
    derived_from: tosca.nodes.WebServer
    description: A web server with language runtimes, which its scripts receive as RUNTIMES.
    properties:
      runtimes:
        type: list
        entry_schema: string
        default: []
    interfaces:
      Standard:
        inputs:
          RUNTIMES: {type: list, entry_schema: string, default: {get_property: [SELF, runtimes]}}
