tosca_definitions_version: tosca_2_0

imports:
  - profile: org.oasis-open.simple:2.0

node_types:
  Cache:
    derived_from: Root
    properties:
      durable: {type: boolean}
      port: {type: integer}
    attributes:
      address: {type: string}
    capabilities:
      service: Endpoint
  Daemon:
    derived_from: SoftwareComponent
    capabilities:
      service: Endpoint
  Worker:
    derived_from: SoftwareComponent
    requirements:
      - cache: {capability: Endpoint, relationship: ConnectsTo}
