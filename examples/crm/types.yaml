tosca_definitions_version: tosca_simple_yaml_1_3

node_types:
  crm.nodes.WebTier:
    derived_from: tosca.nodes.Root
    properties:
      instances: {type: integer}
      database_password: {type: string}
    attributes:
      address: {type: string}
    requirements:
      - database:
          capability: tosca.capabilities.Endpoint.Database
          relationship: tosca.relationships.ConnectsTo

  crm.nodes.DatabaseTier:
    derived_from: tosca.nodes.Root
    properties:
      password: {type: string}
    capabilities:
      database_endpoint: tosca.capabilities.Endpoint.Database

  crm.nodes.Application:
    derived_from: tosca.nodes.WebApplication
    requirements:
      - database:
          capability: tosca.capabilities.Endpoint.Database
          relationship: tosca.relationships.ConnectsTo
